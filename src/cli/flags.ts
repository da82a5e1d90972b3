import fs from 'node:fs';
import path from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Project, openProject } from '../config/project.ts';
import { warn } from '../output/console.ts';
import { HealError } from '../system/errors.ts';
import { toRepoPath } from '../system/paths.ts';

export function jsonFlag(): Option {
  return new Option('--json', 'print one JSON document');
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 up.');
  return Number(text);
}

/** The folder that `--project` names, or the current one. */
export function startFolder(command: Command): string {
  return command.optsWithGlobals<{ project: string }>().project;
}

export function projectOf(command: Command): Project {
  const project = openProject(startFolder(command));
  project.notices.forEach(warn);
  return project;
}

/** A path that the user typed, as a repository path. It is tried from their folder first, then from the root. */
export function repoPathOf(command: Command, root: string, typed: string): string {
  const fromHere = path.resolve(fs.realpathSync(startFolder(command)), typed);
  const found = [fromHere, path.resolve(root, typed)].find((candidate) => fs.existsSync(candidate));
  if (found === undefined) throw new HealError('no_such_path', `${typed} does not exist.`, 'Check the spelling.');
  const repoPath = toRepoPath(root, found) ?? toRepoPath(root, fs.realpathSync(found));
  if (repoPath !== undefined) return repoPath;
  throw new HealError('no_such_path', `${typed} is outside ${root}.`, 'Name its repository with --project.');
}
