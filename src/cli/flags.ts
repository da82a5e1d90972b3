import fs from 'node:fs';
import path from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Project, openProject } from '../config/project.ts';
import type { Snapshot } from '../indexer/snapshot.ts';
import { showProgress, warn } from '../output/console.ts';
import { FORMATS } from '../output/formats/table.ts';
import { HealError } from '../system/errors.ts';
import { toRepoPath } from '../system/paths.ts';

export function jsonFlag(): Option {
  return new Option('--json', 'print one JSON document');
}

export function formatFlag(): Option {
  return choice('--format <format>', 'how to print it', [...Object.keys(FORMATS), 'json']).default('text');
}

export function refreshFlag(): Option {
  return new Option('--refresh', 'forget the cache, and read everything again');
}

/** A flag that takes one of `choices`, in any spelling that `normalise` turns into one. */
export function choice(
  flags: string,
  description: string,
  choices: readonly string[],
  normalise = (typed: string): string => typed.toLowerCase(),
): Option {
  return new Option(flags, description).choices(choices).argParser((typed) => {
    if (!choices.includes(normalise(typed))) throw new InvalidArgumentError(`It must be one of ${choices.join(', ')}.`);
    return normalise(typed);
  });
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 up.');
  return Number(text);
}

export function timeBudgetFlag(): Option {
  const description = 'end within this time, such as 90s or 5m, with what is proved by then';
  return new Option('--time-budget <duration>', description).argParser(duration);
}

/** In seconds. */
function duration(text: string): number {
  const parts = /^(?:(\d*\.?\d+)h)?(?:(\d*\.?\d+)m)?(?:(\d*\.?\d+)s)?$/i.exec(
    /^[\d.]+$/.test(text) ? `${text}s` : text,
  );
  const seconds = [3600, 60, 1].reduce((sum, unit, at) => sum + unit * Number(parts?.[at + 1] ?? 0), 0);
  if (seconds > 0 && Number.isFinite(seconds)) return seconds;
  throw new InvalidArgumentError('It must be a time above 0, such as 90, 90s, 5m or 1h30m.');
}

export function percentage(text: string): number {
  if (/^\d+(\.\d+)?%?$/.test(text) && parseFloat(text) <= 100) return parseFloat(text);
  throw new InvalidArgumentError('It must be a number from 0 to 100.');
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

export async function snapshotOf(project: Project, { refresh }: { refresh?: boolean } = {}): Promise<Snapshot> {
  const { takeSnapshot } = await import('../indexer/take-snapshot.ts');
  return takeSnapshot(project, { refresh, onProgress: showProgress });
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

export function unconfinedFlag(): Option {
  return new Option(
    '--unconfined',
    'let tests and mutants change anything: only for a machine that you can throw away',
  );
}
