import path from 'node:path';
import { importWalk } from '../../runners/imports.ts';
import { readTextIfPresent } from '../../system/files.ts';
import type { Bench } from './bench.ts';

const MOST_FILES = 400;

/** The files, and then those of the repository that they import, the nearest first. */
export function importedFrom({ scratch, suite }: Bench, files: string[]): Promise<string[]> {
  return importWalk(scratch, suite, files)(files, MOST_FILES);
}

/** The names in a file, or in some of its lines. */
export function wordsIn({ scratch }: Bench, file: string, lines?: readonly [number, number]): Set<string> {
  const text = readTextIfPresent(path.join(scratch.root, file)) ?? '';
  const part = lines
    ? text
        .split('\n')
        .slice(lines[0] - 1, lines[1])
        .join('\n')
    : text;
  return new Set(part.match(/[\p{L}\d_$]+/gu));
}
