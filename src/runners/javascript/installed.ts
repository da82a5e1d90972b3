// The project's own copy of a runner, and whether heal can drive that version.
import path from 'node:path';
import { HealError } from '../../system/errors.ts';
import { toolMissing } from '../missing.ts';
import type { Job, SuitePlace } from '../runner.ts';
import { installCommand, installedPackage, manifestIn } from './manifest.ts';
import { type MappedPackage, isMapped, mappedPackages } from './plug-and-play.ts';

/** The oldest versions that were tried. An older one lacks flags that keep it from writing to the project. */
const OLDEST: Record<string, string> = {
  vitest: '0.34',
  jest: '24',
  mocha: '2',
  jasmine: '3.99',
  ava: '4',
  tap: '16',
  '@playwright/test': '1.38',
};

export interface InstalledRunner {
  folder: string;
  program: string;
  version: string;
}

/** Throws for a runner that is plainly missing or too old. It runs nothing, so Plug'n'Play is taken at its word. */
export function checkInstalled(place: SuitePlace, name: string): void {
  if (!isMapped(place, name)) runnerIn(place, name, inNodeModules(place, name), name);
}

/** `command` is the program's name, where that is not the package's. */
export async function installedRunner(job: Job, name: string, command = path.basename(name)): Promise<InstalledRunner> {
  const found = (await mappedPackages(job))[name] ?? inNodeModules(job, name);
  if (found || !isMapped(job, name)) return runnerIn(job, name, found, command);
  throw new HealError(
    'runner_missing',
    `Yarn's Plug'n'Play map leads to no archive of ${name}.`,
    'Run `yarn install`. Where heal tests a copy of the project, also set `enableGlobalCache: false` in .yarnrc.yml.',
  );
}

export function inNodeModules({ cwd }: SuitePlace, name: string): MappedPackage | undefined {
  const folder = installedPackage(cwd, name);
  return folder === undefined ? undefined : { ...manifestIn(folder), folder };
}

function runnerIn(place: SuitePlace, name: string, found: MappedPackage | undefined, command: string): InstalledRunner {
  if (!found) throw toolMissing(place, 'runner', name, installCommand({ root: place.tree.root, path: place.cwd }));
  const { folder, bin, version = '' } = found;
  const oldest = OLDEST[name];
  if (oldest !== undefined && !isAtLeast(version, oldest)) throw tooOld(name, version, oldest);
  return { folder, version, program: path.join(folder, (typeof bin === 'string' ? bin : bin?.[command]) ?? '') };
}

export function isAtLeast(version: string, oldest: string): boolean {
  return version.localeCompare(oldest, 'en', { numeric: true }) >= 0;
}

function tooOld(name: string, version: string, oldest: string): HealError {
  return new HealError(
    'runner_too_old',
    `heal runs ${name} ${oldest} or later, and this project has ${version}.`,
    'Upgrade it, or describe your test command under [tests.custom_runner] in heal.toml.',
  );
}
