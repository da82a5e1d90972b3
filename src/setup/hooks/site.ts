import path from 'node:path';
import { HealError } from '../../system/errors.ts';
import { readBytesIfPresent, statIfPresent } from '../../system/files.ts';
import { git, splitFields } from '../../system/git.ts';
import { toRepoPath } from '../../system/paths.ts';
import type { Repository } from '../../system/repository.ts';
import type { Changes } from '../changes.ts';

/** Where git looks for this repository's hooks. */
export interface HookSite {
  repository: Repository;
  folder: string;
  /** The post-commit hook that git runs. */
  hook: string;
  /** The user's or the system's git configuration names the folder, so it serves other repositories too. */
  global: boolean;
}

/** One way of getting the shim called after a commit. */
export interface HookManager {
  /** As in "installed through …". */
  name: string;
  manages(site: HookSite): boolean;
  /** Does nothing when it is already done. */
  install(site: HookSite, changes: Changes): void;
  /** Is called whichever manager is in charge today, and does nothing where it finds no trace of heal. */
  uninstall(site: HookSite, changes: Changes): void;
  /** Whether the next commit reaches the shim. */
  isInstalled(site: HookSite): boolean;
  /** What the user must still do before this manager runs any hook. */
  pendingStep?(site: HookSite): string | undefined;
}

export async function findHookSite(repository: Repository): Promise<HookSite> {
  const args = ['config', '-z', '--show-scope', '--type=path', '--get', 'core.hooksPath'];
  const [scope, configured] = splitFields(await git(repository.root, args, { answers: [1] }).catch(asUnavailable));
  const folder =
    configured === undefined ? defaultFolder(repository) : path.resolve(repository.root, configured || '/');
  const global = (scope === 'global' || scope === 'system') && toRepoPath(repository.root, folder) === undefined;
  return { repository, folder, hook: path.join(folder, 'post-commit'), global };
}

export function defaultFolder(repository: Repository): string {
  return path.join(repository.commonDir, 'hooks');
}

/** An empty `core.hooksPath`, or one of /dev/null, is how people turn hooks off. */
export function hooksAreOff({ folder }: HookSite): boolean {
  return folder === path.dirname(folder) || statIfPresent(folder)?.isDirectory() === false;
}

/** The nudge cannot be installed here, for a reason that need not stop the rest of a set-up. */
export function hookUnavailable(message: string, hint: string): HealError {
  return new HealError('hook_unavailable', message, hint);
}

function asUnavailable(error: unknown): never {
  throw error instanceof HealError && error.code === 'git_missing' ? hookUnavailable(error.message, error.hint) : error;
}

/** One character for each byte, so that an edit keeps the rest of a file whatever its encoding. Empty when absent. */
export function readRaw(file: string): string {
  return readBytesIfPresent(file)?.toString('latin1') ?? '';
}

export function writeRaw(changes: Changes, file: string, text: string): void {
  changes.write(file, Buffer.from(text, 'latin1'));
}

export function isExecutable(file: string): boolean {
  const stats = statIfPresent(file);
  return stats !== undefined && (process.platform === 'win32' || (stats.mode & 0o111) !== 0);
}
