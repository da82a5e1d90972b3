import fs from 'node:fs';
import path from 'node:path';
import { HealError } from './errors.ts';
import { readTextIn, readTextOrEmpty, statIfPresent } from './files.ts';

/** Absolute paths, with links resolved. */
export interface Repository {
  root: string;
  /** This worktree's own git directory. */
  gitDir: string;
  /** The git directory that all linked worktrees share. */
  commonDir: string;
}

/** Finds the working tree around `start` by reading the disk: that needs no git, and saves the hook a process. */
export function findRepository(start: string): Repository {
  if (!statIfPresent(start)?.isDirectory()) {
    throw new HealError('no_such_folder', `${start} is not a folder.`, 'Pass a folder of your project to --project.');
  }
  for (let root = fs.realpathSync(start); ; root = path.dirname(root)) {
    const gitDir = gitDirOf(root);
    if (gitDir) {
      const shared = readTextIn(gitDir, 'commondir')?.trim();
      return { root, gitDir, commonDir: path.resolve(gitDir, shared ?? '.') };
    }
    if (root === path.dirname(root)) break;
  }
  throw new HealError(
    'not_a_repository',
    `${path.resolve(start)} is not inside a git repository with a working tree.`,
    'Run heal inside a checkout, name one with --project, or start one with `git init`.',
  );
}

function gitDirOf(folder: string): string | undefined {
  const dotGit = path.join(folder, '.git');
  const pointer = /^gitdir: (.+?)\r?$/m.exec(readTextOrEmpty(dotGit))?.[1];
  const gitDir = path.resolve(folder, pointer ?? '.git');
  if (statIfPresent(path.join(gitDir, 'HEAD'))) return fs.realpathSync(gitDir);
  if (pointer === undefined) return undefined;
  throw new HealError(
    'not_a_repository',
    `${dotGit} points to ${gitDir}, which is not a git repository.`,
    'If the main checkout has moved, run `git worktree repair` there.',
  );
}
