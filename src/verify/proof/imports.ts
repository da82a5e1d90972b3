import { importWalk } from '../../runners/imports.ts';
import { readTextOrEmpty, textOfLines } from '../../system/files.ts';
import type { Bench } from './bench.ts';

const MOST_FILES = 400;

/** The files, and then those of the repository that they import, the nearest first. */
export function importedFrom({ scratch, suite }: Bench, files: string[]): Promise<string[]> {
  return importWalk(scratch, suite, files)(files, MOST_FILES);
}

/** The names in a file, or in some of its lines. */
export function wordsIn({ scratch }: Bench, file: string, lines?: readonly [number, number]): Set<string> {
  const text = readTextOrEmpty(scratch.root, file);
  return new Set(textOfLines(text, lines).match(/[\p{L}\d_$]+/gu));
}
