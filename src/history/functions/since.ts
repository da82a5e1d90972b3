// What the working tree has changed since some commit.
import { HealError } from '../../system/errors.ts';
import { fetchOfAll, git, resolveCommit } from '../../system/git.ts';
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

const TRUNKS = ['remotes/origin/HEAD', 'remotes/origin/main', 'remotes/origin/master', 'heads/main', 'heads/master'];

/** Where the current work began: where HEAD parted from `base`, or else from the default branch. */
export async function startOfWork(root: string, base: string | undefined): Promise<string> {
  const others = base === undefined ? await trunks(root) : [await resolveCommit(root, base)];
  const fork = others.length > 0 ? (await git(root, ['merge-base', 'HEAD', ...others], { answers: [1] })).trim() : '';
  if (fork !== '' || base === undefined) return fork || 'HEAD';
  throw new HealError(
    'no_merge_base',
    `HEAD shares no history with ${base} in this clone.`,
    `If they are related, \`${await fetchOfAll(root)}\` brings what is missing.`,
  );
}

async function trunks(root: string): Promise<string[]> {
  const found = await git(root, ['for-each-ref', '--format=%(objectname)', ...TRUNKS.map((name) => `refs/${name}`)]);
  return found.match(/\w+/g) ?? [];
}
