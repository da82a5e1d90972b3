// What the working tree has changed since some commit.
import { HealError } from '../../system/errors.ts';
import { fetchOfAll, git, resolveCommit } from '../../system/git.ts';
import { defaultBranch } from './default-branch.ts';
import { type FilePatch, readPatches } from './patches.ts';
import { inBatches } from './trace.ts';

/** By the path that each file has now. Without `paths`, all files. */
export async function changesSince(root: string, commit: string, paths?: string[]): Promise<Map<string, FilePatch>> {
  const patches: FilePatch[] = [];
  for (const batch of paths ? inBatches(paths) : [undefined]) {
    patches.push(...(await readPatches(root, ['diff-index', '-M', '--diff-filter=d', commit], batch?.paths)));
  }
  return new Map(patches.flatMap((patch) => (patch.to === undefined ? [] : [[patch.to, patch]])));
}

/** Where the current work began: where HEAD parted from `base`, or else from the default branch. */
export async function startOfWork(root: string, base: string | undefined): Promise<string> {
  const refs = base === undefined ? await defaultBranch(root) : [await resolveCommit(root, base)];
  if (refs.length === 0) {
    throw new HealError(
      'no_default_branch',
      'heal found no default branch, so it cannot tell where this work began.',
      `Name the base, as in \`heal diff BRANCH\` or \`--base BRANCH\`; HEAD gives the uncommitted work. If this clone lacks the branch, run \`${await fetchOfAll(root)}\` and \`git remote set-head origin --auto\`.`,
    );
  }
  const fork = (await git(root, ['merge-base', 'HEAD', ...refs], { answers: [1] })).trim();
  if (fork !== '') return fork;
  throw new HealError(
    'no_merge_base',
    `HEAD shares no history with ${base ?? `the default branch, ${refs[0]},`} in this clone.`,
    `If they are related, \`${await fetchOfAll(root)}\` brings what is missing.`,
  );
}
