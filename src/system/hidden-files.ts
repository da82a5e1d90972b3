// Files at which git has been told not to look, so that `git status` is silent about them.
import fs from 'node:fs';
import path from 'node:path';
import { listFiles } from './git.ts';

export interface HiddenFile {
  path: string;
  /** A sparse checkout sets skip-worktree. */
  mark: 'skip-worktree' | 'assume-unchanged';
  /** Its blob in the index. */
  id: string;
  isOnDisk: boolean;
}

export async function hiddenFiles(root: string): Promise<HiddenFile[]> {
  return (await listFiles(root, '-v', '--stage')).flatMap((entry) => {
    const [, tag, id = '', file = ''] = /^([Ssh]) \d+ (\w+) \d\t(.*)$/s.exec(entry) ?? [];
    if (tag === undefined) return [];
    const mark = tag === 'h' ? 'assume-unchanged' : 'skip-worktree';
    return { path: file, mark, id, isOnDisk: fs.existsSync(path.join(root, file)) };
  });
}
