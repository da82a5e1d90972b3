import { createHash } from 'node:crypto';
import { git, listFiles, splitFields } from '../system/git.ts';
import { hashFiles } from '../system/hash-files.ts';
import type { Repository } from '../system/repository.ts';

/** The commit, and the content of everything that git does not ignore. */
export interface TreeState {
  head_sha: string | null;
  worktree_clean: boolean;
  fingerprint: string;
}

/** A run is stale when its fingerprint is not today's. Staging or committing the same content changes nothing. */
export async function treeStateOf({ root }: Repository): Promise<TreeState> {
  const [head, staged, status] = await Promise.all([
    git(root, ['rev-parse', '--verify', '--quiet', 'HEAD'], { answers: [1] }),
    listFiles(root, '--stage'),
    git(root, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all']),
  ]);
  const contents = new Map(staged.map((entry) => [entry.replace(/^[^\t]*\t/, ''), entry.split(' ')[1]]));
  const changed = splitFields(status).map((entry) => entry.slice(3));
  for (const file of changed) contents.delete(file);
  for (const [file, id] of await hashFiles(root, changed)) contents.set(file, id);
  // heal's own settings and decisions are no part of what a run measured.
  const entries = [...contents].filter(([file]) => !file.startsWith('.heal/')).map((entry) => entry.join('\0'));
  const fingerprint = createHash('sha256').update(entries.sort().join('\0')).digest('hex').slice(0, 16);
  return { head_sha: head.trim() || null, worktree_clean: changed.length === 0, fingerprint };
}
