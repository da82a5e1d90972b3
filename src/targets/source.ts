// A target's source, line by line, with its gaps marked.
import { readTextOrEmpty, splitLines } from '../system/files.ts';
import { type Target, linesOf } from './target.ts';

export interface SourceLine {
  line: number;
  text: string;
  /**
   * `line` where no test runs it, and `branch` where it runs but has a branch that no test takes. `unnoticed` where
   * it runs, and has a survivor, an unguarded fix or a condition that never decides.
   */
  gap: 'line' | 'branch' | 'unnoticed' | null;
}

/** `root` is the repository, or a copy of it. */
export function sourceOf(
  root: string,
  { file, lines: [first, last], gaps }: Pick<Target, 'file' | 'lines' | 'gaps'>,
): SourceLine[] {
  const marks = new Map<number, SourceLine['gap']>([
    ...linesOf({ gaps }).map((line) => [line, 'unnoticed'] as const),
    ...linesOf({ gaps }, 'branch').map((line) => [line, 'branch'] as const),
    ...linesOf({ gaps }, 'line').map((line) => [line, 'line'] as const),
  ]);
  return linesOnDisk(root, file)
    .slice(first - 1, last)
    .map((text, offset) => ({ line: first + offset, text, gap: marks.get(first + offset) ?? null }));
}

export function linesOnDisk(root: string, file: string): string[] {
  return splitLines(readTextOrEmpty(root, file));
}
