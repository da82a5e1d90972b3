import fs from 'node:fs';
import path from 'node:path';
import { NEUTRAL_PATCH_FLAGS, gitBytes } from '../../system/git.ts';
import { type FileEdit, writeSide } from './edits.ts';

/** The two folders are called a and b, so their names are the usual prefixes. */
const FLAGS = ['--no-index', '--no-prefix', '--no-renames', '--binary', '--unified=3'];

/** `edits` as input for `git apply`. `aside` is a folder outside any repository. */
export async function patchOf(edits: FileEdit[], aside: string): Promise<Buffer> {
  const folder = fs.mkdtempSync(path.join(aside, 'patch-'));
  for (const [name, side] of [
    ['a', 'before'],
    ['b', 'after'],
  ] as const) {
    fs.mkdirSync(path.join(folder, name));
    for (const edit of edits) writeSide(path.join(folder, name), edit, side);
  }
  const neutral = NEUTRAL_PATCH_FLAGS.filter((flag) => !/^--(text|\w+-prefix=.*)$/.test(flag));
  return gitBytes(folder, ['-c', 'core.autocrlf=false', 'diff', ...neutral, ...FLAGS, 'a', 'b'], { answers: [1] });
}
