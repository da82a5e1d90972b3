// What a brief shows of the project besides the target: who uses it, and how tests are written here.
import path from 'node:path';
import type { Caller, Sample } from '../../generators/brief.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { RUNNERS } from '../../runners/runners.ts';
import { readTextIfPresent } from '../../system/files.ts';
import { git } from '../../system/git.ts';
import type { Target } from '../../targets/target.ts';
import type { Attempt } from '../attempt.ts';

const MOST_CALLERS = 6;
const LONGEST_LINE = 160;
const HEAD_LINES = 35;
const TAIL_LINES = 15;

/** Found by name, so a namesake may be among them. Those nearest to the target come first. */
export async function callersOf(root: string, snapshot: Snapshot, target: Target): Promise<Caller[]> {
  const name = target.symbol?.replace(/#\d+$/, '').split('.').at(-1);
  if (!name) return [];
  const flags = ['-z', '-n', '-I', '-w', '-F', '--no-color', '--no-column', '--full-name'];
  const found = await git(root, ['grep', ...flags, '-e', name], { answers: [1] });
  const isCall = ({ file, line, text }: Caller): boolean =>
    snapshot.fileAt(file)?.role === 'source' &&
    text.includes(`${name}(`) &&
    !/^(\/\/|\/?\*|#|>>>)/.test(text) &&
    !(file === target.file && line >= target.lines[0] && line <= target.lines[1]);
  return [...found.matchAll(/([^\0\n]+)\0(\d+)\0(.*)/g)]
    .map(([, file = '', line, text = '']) => ({ file, line: Number(line), text: text.trim().slice(0, LONGEST_LINE) }))
    .filter(isCall)
    .sort((a, b) => sharedStart(b.file, target.file) - sharedStart(a.file, target.file))
    .slice(0, MOST_CALLERS);
}

/** The start and the end of the target's own test file, or else of the nearest one in its language. */
export function sampleFor({
  suites,
  bench,
  baseline: { snapshot },
  batch: [{ target, report }],
}: Attempt): Sample | null {
  const { root } = bench.scratch;
  const isOfTier = (file: string): boolean => {
    const { runner } = suites.suiteOf(file) ?? {};
    return file === target.test_file || (report.tier === 'e2e') === Boolean(runner && RUNNERS[runner].endToEnd);
  };
  const extension = path.extname(target.test_file);
  const neighbours = snapshot.files
    .filter((file) => file.role === 'test' && file.tests?.total !== 0 && file.path.endsWith(extension))
    .map((file) => file.path)
    .sort((a, b) => sharedStart(b, target.test_file) - sharedStart(a, target.test_file));
  for (const file of [target.test_file, ...snapshot.testsOf(target.file), ...neighbours]) {
    const text = isOfTier(file) && readTextIfPresent(path.join(root, file));
    if (text) return { file, text: excerpt(text, file === target.file ? 0 : HEAD_LINES) };
  }
  return null;
}

function excerpt(text: string, headLines: number): string {
  const lines = text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.slice(0, LONGEST_LINE));
  const tailLines = HEAD_LINES + TAIL_LINES - headLines;
  const omitted = lines.length - headLines - tailLines;
  if (omitted < TAIL_LINES) return lines.join('\n');
  return [...lines.slice(0, headLines), `… ${omitted} lines left out …`, ...lines.slice(-tailLines)].join('\n');
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
