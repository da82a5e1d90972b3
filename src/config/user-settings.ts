import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { HealError } from '../system/errors.ts';
import { git, splitFields } from '../system/git.ts';
import { toRepoPath } from '../system/paths.ts';
import type { Repository } from '../system/repository.ts';

interface Setting {
  /** The file that holds it. Undefined when it came from the environment. */
  origin?: string;
  key: string;
  value: string;
}

/** A value from `git config`. Whoever wrote the working tree has no say in it, not even through an include. */
export async function userSetting(repository: Repository, key: string): Promise<string | undefined> {
  const settings = await listSettings(repository.root);
  const setting = settings.findLast((candidate) => candidate.key === key.toLowerCase());
  if (setting?.origin === undefined) return setting?.value;
  if (!isFromWorkingTree(repository, settings, setting.origin, new Set())) return setting.value;
  throw new HealError(
    'untrusted_setting',
    `${key} comes from the working tree, by way of ${setting.origin}. A repository may not choose what heal runs.`,
    `Pass it as a flag, or set it yourself: git config ${key} VALUE`,
  );
}

async function listSettings(root: string): Promise<Setting[]> {
  const fields = splitFields(await git(root, ['config', '--list', '--show-origin', '-z']));
  return fields.flatMap((origin, index) => {
    if (index % 2 === 1) return [];
    const [key = '', ...lines] = (fields[index + 1] ?? '').split('\n');
    const file = origin.startsWith('file:') ? path.resolve(root, origin.slice('file:'.length)) : undefined;
    return [{ origin: file, key, value: lines.join('\n') }];
  });
}

function isFromWorkingTree(repository: Repository, settings: Setting[], file: string, seen: Set<string>): boolean {
  if (seen.has(file)) return false;
  seen.add(file);
  if ([file, fs.realpathSync(file)].some((form) => liesInWorkingTree(repository, form))) return true;
  return settings.some(
    (setting) =>
      setting.origin !== undefined &&
      includedFile(setting) === file &&
      isFromWorkingTree(repository, settings, setting.origin, seen),
  );
}

function liesInWorkingTree({ root, commonDir }: Repository, file: string): boolean {
  return toRepoPath(root, file) !== undefined && toRepoPath(commonDir, file) === undefined;
}

function includedFile({ origin = '', key, value }: Setting): string | undefined {
  if (!/^include(if\..*)?\.path$/s.test(key)) return undefined;
  return path.resolve(path.dirname(origin), value.replace(/^~(?=\/)/, os.homedir()));
}
