// How tests are written here: a test file's imports, and those of its tests that come nearest to the target.
import path from 'node:path';
import type { Sample } from '../../generators/brief.ts';
import { grepWords } from '../../history/grep.ts';
import { declaredTests } from '../../languages/declared-tests.ts';
import { ATTRIBUTE, LEADING_COMMENTS } from '../../languages/lexical.ts';
import { namesInSymbol } from '../../languages/symbols.ts';
import { RUNNERS } from '../../runners/runners.ts';
import { readTextIn, splitLines } from '../../system/files.ts';
import { sharedStart } from '../../system/wording.ts';
import { type LineSpan, holds } from '../../verify/mutants/source.ts';
import type { Attempt } from '../attempt.ts';
import { LONGEST_LINE } from './callers.ts';

const HEAD_LINES = 15;
const LONGEST_TEST = 30;
const MOST_TESTS = 2;
const WHOLE_FILE = 45;

/** The file that the tests will join, else one that names the target, else the nearest in its language and tier. */
export async function sampleFor({ suites, bench, baseline, batch }: Attempt): Promise<Sample | null> {
  const { root, origin } = bench.scratch;
  const { snapshot } = baseline;
  const [{ target, tier }] = batch;
  const names = target.symbol === null ? [] : namesInSymbol(target.symbol);
  const isOfTier = (file: string): boolean => {
    const { runner } = suites.suiteOf(file) ?? {};
    return file === target.test_file || (tier === 'e2e') === Boolean(runner && RUNNERS[runner].endToEnd);
  };
  const neighbours = snapshot.files
    .filter(
      ({ role, tests, path: file }) =>
        role === 'test' && tests?.total !== 0 && file.endsWith(path.extname(target.test_file)),
    )
    .map((file) => file.path)
    .sort((a, b) => sharedStart(b, target.test_file) - sharedStart(a, target.test_file));
  const naming = await filesNaming(origin, names, neighbours);
  for (const file of [target.test_file, ...naming, ...snapshot.testsUsing(target.file), ...neighbours]) {
    const text = isOfTier(file) && readTextIn(root, file);
    if (text) return { file, text: await excerptOf(file, text, names) };
  }
  return null;
}

/** Those that use the most telling name most often come first. A method's name is often common, and its type's is not. */
async function filesNaming(root: string, [name]: string[], files: string[]): Promise<string[]> {
  if (!name) return [];
  const countOf = new Map((await grepWords(root, [name], ['-c'])).map(([file, count]) => [file, Number(count)]));
  return files.filter((file) => countOf.has(file)).sort((a, b) => (countOf.get(b) ?? 0) - (countOf.get(a) ?? 0));
}

export async function excerptOf(file: string, text: string, names: string[]): Promise<string> {
  const lines = splitLines(text.trimEnd());
  // A licence says nothing of style.
  const start = (LEADING_COMMENTS.exec(text)?.[0] ?? '').split('\n').length;
  const ranges =
    lines.length - start < WHOLE_FILE ? [[start, lines.length] as LineSpan] : await rangesFor(file, text, start, names);
  const isShown = (line: number): boolean => ranges.some((range) => holds(range, line));
  return lines
    .flatMap((code, at) => (isShown(at + 1) ? code.slice(0, LONGEST_LINE) : isShown(at) ? '…' : []))
    .join('\n');
}

async function rangesFor(file: string, text: string, start: number, names: string[]): Promise<LineSpan[]> {
  const lines = splitLines(text.trimEnd());
  const tests = (await declaredTests(file, text)).filter(({ skipped }) => !skipped);
  // Without a grammar: the top, and the end, where a program lists its tests.
  if (!tests[0])
    return [
      [start, start + 2 * HEAD_LINES],
      [lines.length - HEAD_LINES, lines.length],
    ];
  const scored = tests.map(({ line, node, suites }) => {
    const words = node.text.split(/\W+/);
    const isShort = node.endLine - line < LONGEST_TEST;
    const score = 2 * names.filter((name) => words.includes(name)).length + Number(isShort);
    const range: LineSpan = [
      ATTRIBUTE.test(lines[line - 2] ?? '') ? line - 1 : line,
      Math.min(node.endLine, line + LONGEST_TEST),
    ];
    return { score, ranges: [...suites.map(({ node: suite }): LineSpan => [suite.line, suite.line]), range] };
  });
  const firstTest = tests[0].suites[0]?.node.line ?? tests[0].line;
  const head = lines.slice(start - 1, Math.min(firstTest - 1, start + HEAD_LINES));
  const headEnd = firstTest - 1 <= start + HEAD_LINES ? head.length : head.findLastIndex((line) => line.trim() === '');
  const best = scored.sort((a, b) => b.score - a.score).slice(0, MOST_TESTS);
  return [[start, start - 1 + (headEnd > 0 ? headEnd : head.length)], ...best.flatMap(({ ranges }) => ranges)];
}
