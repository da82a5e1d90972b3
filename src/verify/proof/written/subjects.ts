// A summary names a function and no file, so the function is looked for in the tree as it is today.
import path from 'node:path';
import { outlineOf } from '../../../languages/outline.ts';
import { lastName, plainName } from '../../../languages/symbols.ts';
import { languageNameOf } from '../../../languages/table.ts';
import { memoize } from '../../../system/collections.ts';
import { readTextIn, readTextOrEmpty } from '../../../system/files.ts';
import { git, splitFields } from '../../../system/git.ts';
import type { FoundCard } from '../card.ts';
import { codeBefore } from '../summary.ts';

export interface ProtectedCode {
  file: string;
  symbol: string | null;
}

/** Undefined once the code is gone. */
export type FindProtected = (card: FoundCard, testFile: string) => Promise<ProtectedCode | undefined>;

export const isCode = (file: string): boolean => languageNameOf(file) !== null;

export function filesWith(root: string, ...texts: string[]): Promise<string[]> {
  return grepCode(root, ['-F', ...texts.flatMap((text) => ['-e', text])]);
}

/** The files of code, tracked or new, in which `git grep` finds something with these arguments. */
export async function grepCode(root: string, search: string[]): Promise<string[]> {
  const args = ['grep', '--no-color', '--untracked', '-I', '-l', '-z', ...search];
  return splitFields(await git(root, ['-c', 'submodule.recurse=false', ...args], { answers: [1] })).filter(isCode);
}

/** Of namesakes it takes the one that holds the quoted code, and then the one that the test's file points to. */
export function protectedCodeIn(root: string): FindProtected {
  const filesNaming = memoize((name: string) => filesWith(root, name));
  const textOf = memoize((file: string) => readTextOrEmpty(root, file));
  const outline = memoize((file: string) => outlineOf(file, textOf(file)).catch(() => undefined));
  const squeezed = (code: string): string => code.replace(/\s+/g, '');
  return async ({ subject, change = '', file: named }, testFile) => {
    if (isCode(subject) && (named ?? subject) === subject && readTextIn(root, subject) !== undefined)
      return { file: subject, symbol: null };
    const words = new Set(plainName(`${testFile} ${textOf(testFile)}`).match(/[\p{L}\d]+/gu));
    const nearness = (file: string): number => {
      const { dir, name } = path.posix.parse(plainName(file));
      const isPaired = plainName(path.posix.basename(testFile)).includes(name);
      return (
        2 * Number(isPaired) + 2 * Number(words.has(name)) + dir.split('/').filter((each) => words.has(each)).length
      );
    };
    const files = (await filesNaming(lastName(subject))).toSorted(
      (a, b) => Number(b === named) - Number(a === named) || nearness(b) - nearness(a),
    );
    let nearest: ProtectedCode | undefined;
    for (const file of files) {
      const own = (await outline(file))?.functions.find(({ symbol }) => symbol === subject);
      if (!own) continue;
      const body = textOf(file)
        .split('\n')
        .slice(own.start - 1, own.end);
      if (file === named || squeezed(body.join('')).includes(squeezed(codeBefore(change))))
        return { file, symbol: subject };
      nearest ??= { file, symbol: subject };
    }
    return nearest;
  };
}
