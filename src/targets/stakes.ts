// Whether a function's gap deals with security or money, and the word that shows it.
import type { FileCoverage } from '../coverage/file-coverage.ts';
import { OPENS_BRANCH } from '../languages/lexical.ts';
import { withoutProse } from '../languages/prose.ts';
import { once } from '../system/collections.ts';
import { gapLines } from './gaps.ts';
import { type Topic, isDenial, mayBeOn, wordInLine, wordInName } from './vocabulary.ts';

export interface CodeWithGaps {
  path: string;
  /** The symbol, or the path of a whole file. */
  name: string;
  /** The whole file's, from line 1 at position 0. */
  source: string[];
  coverage: FileCoverage;
}

/** The words that count are those of the gap, of the line that leads into it, and of the name, which has no line. */
export function evidenceOf(topic: Topic, gap: CodeWithGaps): { word: string; line?: number } | undefined {
  const { name, source, coverage } = gap;
  const gaps = gapLines(coverage);
  if (gaps.length === 0) return undefined;
  const leadIns = coverage.missedLines
    .map((line) => line - 1)
    .filter((line) => OPENS_BRANCH.test(source[line - 1] ?? ''));
  const around = once(() => [name, ...[...coverage.hitLines, ...gaps].map((line) => codeOf(gap)[line - 1])].join('\n'));
  for (const line of [...gaps, ...leadIns]) {
    const word = mayBeOn(topic, source[line - 1] ?? '') && wordInLine(topic, codeOf(gap)[line - 1] ?? '', around);
    if (word) return { word, line };
  }
  const word = wordInName(topic, name, around);
  return word ? { word } : undefined;
}

const codeBySource = new WeakMap<string[], string[]>();

function codeOf({ path, source }: CodeWithGaps): string[] {
  let code = codeBySource.get(source);
  if (!code) codeBySource.set(source, (code = withoutProse(path, source.join('\n'), isDenial).split('\n')));
  return code;
}
