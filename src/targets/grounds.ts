// What a stored result rests on: a function's text, and its tests as they are on disk.
import { createHash } from 'node:crypto';
import type { Snapshot } from '../indexer/snapshot.ts';
import type { FunctionOutline } from '../languages/outline.ts';
import { roleByPath } from '../languages/roles.ts';
import { calledAs } from '../languages/table.ts';
import { lastName } from '../languages/symbols.ts';
import { memoize } from '../system/collections.ts';
import { readTextOrEmpty } from '../system/files.ts';
import { listFiles } from '../system/git.ts';
import { hashFiles } from '../system/hash-files.ts';
import { compareText } from '../system/paths.ts';

const ID_LENGTH = 12;

export interface TestCode {
  /** With those that git does not track yet. */
  files: string[];
  /** A digest of the content of some files, test code or not. */
  digestOf(files: readonly string[]): string;
  /** Changes with the function, with the `tests` that ran it, and with any other test that names it. */
  groundsOf(file: string, symbol: string, text: string, tests: string[]): string;
}

export function digest(...parts: unknown[]): string {
  return createHash('sha1').update(JSON.stringify(parts)).digest('hex').slice(0, 16);
}

export function wordsOf(text: string): Set<string> {
  return new Set(text.match(/[\p{L}\d_$]+/gu));
}

export async function readTestCode(root: string, snapshot: Snapshot): Promise<TestCode> {
  const others = await listFiles(root, '--others', '--exclude-standard');
  const untracked = await hashFiles(
    root,
    others.filter((file) => roleByPath(file) === 'test' && !/\.pyc$/.test(file)),
  );
  const tracked = snapshot.files.flatMap(({ role, path }) => (role === 'test' ? path : []));
  const idOf = (file: string): string | undefined =>
    (snapshot.fileAt(file)?.contentId ?? untracked.get(file))?.slice(0, ID_LENGTH);
  const digestOf = (files: readonly string[]): string =>
    digest([...new Set(files)].sort(compareText).map((file) => [file, idOf(file)]));
  const wordsIn = memoize((file: string) => wordsOf(readTextOrEmpty(root, file)));
  const aimedAt = memoize((file: string) => [
    ...tracked.filter((test) => snapshot.isAimedAt(test, file)),
    ...untracked.keys(),
  ]);
  return {
    files: [...tracked, ...untracked.keys()],
    digestOf,
    groundsOf(file, symbol, text, tests) {
      const name = lastName(calledAs(symbol));
      return digest(text, digestOf([...tests, ...aimedAt(file).filter((test) => wordsIn(test).has(name))]));
    },
  };
}

/** `source` is the file's lines. Without a function, all that lies outside them. */
export function textOfFunction(source: string[], functions: readonly FunctionOutline[], symbol: string | null): string {
  const own = functions.find((each) => each.symbol === symbol);
  if (own) return source.slice(own.start - 1, own.end).join('\n');
  const isInside = new Array<boolean>(source.length + 1);
  for (const { start, end } of functions) isInside.fill(true, start, end + 1);
  return source.filter((text, at) => !isInside[at + 1] && text.trim() !== '').join('\n');
}
