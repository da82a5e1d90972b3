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

export function choose({ repository: { root }, config }: Project, file: string): Choice | undefined {
  const { runner: named, custom_runner: custom } = config.tests;
  const able = (Object.keys(RUNNERS) as RunnerName[]).filter((name) => RUNNERS[name].handles.test(file));
  const packages = packagesAround(root, file, able);
  const nearest = { folder: packages[0] ? folderOf(packages[0]) : '', invocation: NO_INVOCATION };
  if (named && able.includes(named))
    return detectIn(packages, [named]) ?? { ...nearest, runner: named, fallback: false };
  if (custom || named === 'custom') return { runner: 'custom', folder: '', invocation: NO_INVOCATION, fallback: false };
  const guess = able.find((name) => RUNNERS[name].fallbackFor);
  return detectIn(packages, able) ?? (guess && { ...nearest, runner: guess, fallback: true });
}

/** The nearest comes first. */
function packagesAround(root: string, file: string, runners: RunnerName[]): PackageFolder[] {
  const manifests = [...new Set(runners.flatMap((name) => RUNNERS[name].manifests))];
  return foldersUpFrom(path.dirname(path.join(root, file)), root)
    .filter((folder) => manifests.some((name) => statIfPresent(path.join(folder, name))))
    .map((folder) => ({ root, path: folder }));
}

/** A package that has a runner but no script is run by the script of the workspace around it. */
function detectIn(packages: PackageFolder[], runners: RunnerName[]): Choice | undefined {
  const found = packages.flatMap((folder) => detect(folder, runners) ?? []);
  return found.find((each) => each.invocation !== NO_INVOCATION && each.runner === found[0]?.runner) ?? found[0];
}

function detect(where: PackageFolder, names: RunnerName[]): Choice | undefined {
  const choice = { folder: folderOf(where), fallback: false };
  for (const runner of names) {
    const invocation = RUNNERS[runner].fromScript?.(where);
    if (invocation) return { ...choice, runner, invocation };
  }
  const runner = names.find((name) => RUNNERS[name].isConfigured(where));
  return runner && { ...choice, runner, invocation: NO_INVOCATION };
}

function folderOf({ root, path: folder }: PackageFolder): string {
  return toRepoPath(root, folder) ?? '';
}
