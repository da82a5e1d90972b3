// The project's own copy of a runner, and whether heal can drive that version.
import fs from 'node:fs';
import path from 'node:path';
import { HealError } from '../../system/errors.ts';
import { toolMissing } from '../missing.ts';
import { foldersUpFrom } from '../programs.ts';
import type { SuitePlace } from '../runner.ts';
import { installCommand, installedPackage, manifestIn } from './manifest.ts';

/** The oldest versions that were tried. An older one lacks flags that keep it from writing to the project. */
const OLDEST: Record<string, string> = { vitest: '1', jest: '24', mocha: '2', '@playwright/test': '1.38' };

export interface InstalledRunner {
  folder: string;
  program: string;
  version: string;
}

/** `command` is the program's name, where that is not the package's. */
export function installedRunner(place: SuitePlace, name: string, command = path.basename(name)): InstalledRunner {
  const folder = installedPackage(place.cwd, name);
  if (folder === undefined) throw notInstalled(place, name);
  const { bin, version = '' } = manifestIn(folder);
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

function notInstalled(place: SuitePlace, name: string): HealError {
  const { root } = place.tree;
  if (!foldersUpFrom(place.cwd, root).some((folder) => fs.existsSync(path.join(folder, '.pnp.cjs')))) {
    return toolMissing(place, 'runner', name, installCommand({ root, path: place.cwd }));
  }
  return new HealError(
    'runner_missing',
    `heal cannot start ${name} from Yarn's Plug'n'Play archives.`,
    'Set `nodeLinker: node-modules` in .yarnrc.yml, or [tests.custom_runner] in heal.toml.',
  );
}
