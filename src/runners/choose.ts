// Which package and runner a file belongs to.
import path from 'node:path';
import type { Project } from '../config/project.ts';
import { statIfPresent } from '../system/files.ts';
import { toRepoPath } from '../system/paths.ts';
import { foldersUpFrom } from './programs.ts';
import type { Invocation, PackageFolder, RunnerName, Suite } from './runner.ts';
import { RUNNERS } from './runners.ts';

type Choice = Pick<Suite, 'runner' | 'folder' | 'invocation' | 'fallback'>;

export const NO_INVOCATION: Invocation = { nodeFlags: [], args: [] };

export function choose(
  { repository: { root }, config }: Project,
  file: string,
  repoFiles: readonly string[],
): Choice | undefined {
  const { runner: named, custom_runner: custom } = config.tests;
  const able = (Object.keys(RUNNERS) as RunnerName[]).filter((name) => RUNNERS[name].handles.test(file));
  const packages = packagesAround(root, file, able).map((folder) => ({ ...folder, repoFiles }));
  const nearest = { folder: packages[0] ? folderOf(packages[0]) : '', invocation: NO_INVOCATION };
  if (named && able.includes(named))
    return detectIn(packages, [named]) ?? { ...nearest, runner: named, fallback: false };
  if (custom || named === 'custom') return { runner: 'custom', folder: '', invocation: NO_INVOCATION, fallback: false };
  const here = packages[0] ?? { root, path: root, repoFiles };
  // A project with no manifest may still have a command, as in a Makefile.
  const detected = packages.length > 0 ? detectIn(packages, able) : scripted(here, able);
  if (detected) return detected;
  const guess = able.find((name) => RUNNERS[name].fallbackFor && (RUNNERS[name].isFallbackIn?.(here) ?? true));
  return guess && { ...nearest, runner: guess, fallback: true };
}

/** The nearest comes first. */
function packagesAround(root: string, file: string, runners: RunnerName[]): PackageFolder[] {
  const manifests = [...new Set(runners.flatMap((name) => RUNNERS[name].manifests))];
  const isManifest = (each: string): boolean =>
    statIfPresent(each) !== undefined && !runners.some((name) => RUNNERS[name].isNamesake?.(each));
  return foldersUpFrom(path.dirname(path.join(root, file)), root)
    .filter((folder) => manifests.some((name) => isManifest(path.join(folder, name))))
    .map((folder) => ({ root, path: folder }));
}

/** A package that has a runner but no script is run by the script of the workspace around it. */
function detectIn(packages: PackageFolder[], runners: RunnerName[]): Choice | undefined {
  const found = packages.flatMap((folder) => detect(folder, runners) ?? []);
  return found.find((each) => each.invocation !== NO_INVOCATION && each.runner === found[0]?.runner) ?? found[0];
}

function detect(where: PackageFolder, names: RunnerName[]): Choice | undefined {
  const choice = scripted(where, names);
  if (choice) return choice;
  const runner = names.find((name) => RUNNERS[name].isConfigured(where));
  return runner && { folder: folderOf(where), fallback: false, runner, invocation: NO_INVOCATION };
}

function scripted(where: PackageFolder, names: RunnerName[]): Choice | undefined {
  for (const runner of names) {
    const invocation = RUNNERS[runner].fromScript?.(where);
    if (invocation) return { folder: folderOf(where), fallback: false, runner, invocation };
  }
  return undefined;
}

function folderOf({ root, path: folder }: PackageFolder): string {
  return toRepoPath(root, folder) ?? '';
}
