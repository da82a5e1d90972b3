import path from 'node:path';
import { outlineOf } from '../../languages/outline.ts';
import { createImportResolver } from '../../languages/resolver.ts';
import { readTextIfPresent } from '../../system/files.ts';
import type { Bench } from './bench.ts';

const MOST_FILES = 400;

/** The files, and then those of the repository that they import, the nearest first. */
export async function importedFrom({ scratch, suite }: Bench, files: string[]): Promise<string[]> {
  const read = (file: string): string | undefined => readTextIfPresent(path.join(scratch.root, file));
  const resolve = createImportResolver([...new Set([...suite.repoFiles, ...files])], read);
  const found = new Set(files);
  for (const file of found) {
    if (found.size > MOST_FILES) break;
    const outline = await outlineOf(file, read(file) ?? '').catch(() => undefined);
    for (const imported of outline?.imports.flatMap((name) => resolve(file, name)) ?? []) found.add(imported);
  }
  return [...found];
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
