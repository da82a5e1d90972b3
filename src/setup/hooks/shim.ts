// Hooks may be tracked, so they hold no path of this machine. They call the shim, which lives in the git directory.
import fs from 'node:fs';
import path from 'node:path';
import { readTextIfPresent } from '../../system/files.ts';
import { packagePath } from '../../system/paths.ts';
import type { Repository } from '../../system/repository.ts';
import { shellWord } from '../../system/wording.ts';

/** Silent in a clone that has no shim. It holds under `sh -e`, and starts git only in a linked worktree or submodule. */
export const CALL =
  'heal_git=.git; [ -d .git ] || heal_git=$(git rev-parse --git-common-dir); ' +
  '[ ! -x "$heal_git/heal/post-commit" ] || "$heal_git/heal/post-commit" || true';

/** Whether the text holds the call, also with its quotes escaped. */
export function callsShim(text: string): boolean {
  return /^[^#\n]*\$heal_git\/heal\/post-commit/m.test(text);
}

export function shimFile({ commonDir }: Pick<Repository, 'commonDir'>): string {
  return path.join(commonDir, 'heal', 'post-commit');
}

export function shimText(): string {
  return fs
    .readFileSync(packagePath('hooks/post-commit'), 'utf8')
    .replaceAll('\r\n', '\n')
    .replace(/^node=$/m, () => `node=${shellWord(process.execPath)}`)
    .replace(/^heal=$/m, () => `heal=${shellWord(packagePath('dist/heal.cjs'))}`);
}

/** The paths that the installed shim starts; undefined without one. */
export function shimPaths(repository: Repository): string[] | undefined {
  const text = readTextIfPresent(shimFile(repository));
  if (text === undefined) return undefined;
  return [...text.matchAll(/^(?:node|heal)='?(.*?)'?$/gm)].map(([, word = '']) => word.replaceAll(`'\\''`, `'`));
}
