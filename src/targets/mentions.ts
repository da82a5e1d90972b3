// Finds the lines that hold some words, at a cost that a waiting commit can bear.
import path from 'node:path';
import { grepWords } from '../history/grep.ts';
import { callerExtensions } from '../languages/mentions.ts';
import { statIfPresent } from '../system/files.ts';
import type { Repository } from '../system/repository.ts';

export interface Mention {
  path: string;
  line: number;
  text: string;
}

/** git's index takes about 90 bytes a file, so this is some 2,500 files. */
const LARGEST_SEARCHED_INDEX = 225_000;
const TESTS = [':(icase)*test*', '*spec*', ':!*.json', ':!*.snap', ':!*testdata/*', ':!*fixtures/*'];

/** In a larger repository only the tests and the commit's own files are searched, which hold every call of a new function. */
export function canSearchAll({ gitDir }: Repository): boolean {
  return (statIfPresent(path.join(gitDir, 'index'))?.size ?? 0) <= LARGEST_SEARCHED_INDEX;
}

/** In the files that could call a function of `files`. */
export async function findMentions(repository: Repository, words: string[], files: string[]): Promise<Mention[]> {
  const scope = canSearchAll(repository)
    ? [...new Set(files.flatMap(callerExtensions))].map((extension) => `*.${extension}`)
    : [...TESTS, ...files.map((file) => `:(literal)${file}`)];
  const found = await grepWords(repository.root, words, ['-n'], scope);
  return found.map(([file = '', line, text = '']) => ({ path: file, line: Number(line), text }));
}
