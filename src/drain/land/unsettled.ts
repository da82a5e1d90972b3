// How the user's tree differs from HEAD, and what git is in the middle of.
import fs from 'node:fs';
import path from 'node:path';
import { git, idOfRef, splitFields } from '../../system/git.ts';
import { hashFiles } from '../../system/hash-files.ts';
import { hiddenFiles } from '../../system/hidden-files.ts';
import type { Repository } from '../../system/repository.ts';

export interface Unsettled {
  /** Empty before the first commit. */
  head: string;
  /** The files that hold work which is not in HEAD: staged or not, untracked, or hidden from `git status`. */
  files: string[];
}

/** By what each leaves in the git directory. The first that is there names it. */
const OPERATION_FILES = {
  'rebase-merge': 'a rebase',
  'rebase-apply/applying': '`git am`',
  'rebase-apply': 'a rebase',
  BISECT_START: 'a bisection',
  MERGE_HEAD: 'a merge',
  sequencer: 'a cherry-pick or revert',
};
/** These need not be files. */
const OPERATION_REFS = { CHERRY_PICK_HEAD: 'a cherry-pick', REVERT_HEAD: 'a revert' };

export async function operationUnderWay({ root, gitDir }: Repository): Promise<string | undefined> {
  for (const [ref, name] of Object.entries(OPERATION_REFS)) if (await idOfRef(root, ref)) return name;
  return Object.entries(OPERATION_FILES).find(([file]) => fs.existsSync(path.join(gitDir, file)))?.[1];
}

export async function unsettledIn(root: string): Promise<Unsettled> {
  const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=untracked'];
  const [head, status, hidden] = await Promise.all([
    idOfRef(root, 'HEAD'),
    git(root, ['status', ...flags]),
    hiddenFiles(root),
  ]);
  const present = hidden.filter(({ isOnDisk }) => isOnDisk);
  const ids = await hashFiles(
    root,
    present.map((file) => file.path),
  );
  const edited = present.filter((file) => (ids.get(file.path) ?? file.id) !== file.id).map((file) => file.path);
  return { head, files: [...splitFields(status).map((entry) => entry.slice('XY '.length)), ...edited] };
}
