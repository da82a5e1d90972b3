import fs from 'node:fs';
import path from 'node:path';
import { readJson } from '../../system/files.ts';
import { findUp, foldersUpFrom } from '../programs.ts';
import type { PackageFolder } from '../runner.ts';

export interface Manifest {
  version?: string;
  bin?: string | Record<string, string>;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  [key: string]: unknown;
}

/** Empty when it is missing or damaged: the runner says what is wrong with it better than we could. */
export function manifestIn(folder: string): Manifest {
  return readJson<Manifest>(path.join(folder, 'package.json'));
}

/** The real folder of a package, as Node would find it from `from`. */
export function installedPackage(from: string, name: string): string | undefined {
  const found = foldersUpFrom(from)
    .map((folder) => path.join(folder, 'node_modules', name))
    .find((folder) => fs.existsSync(path.join(folder, 'package.json')));
  return found && fs.realpathSync(found);
}

const LOCK_FILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };

/** The command that adds a development dependency, or with no name installs them all, in this project's manner. */
export function installCommand({ root, path: folder }: PackageFolder, name?: string): string {
  const locked = Object.entries(LOCK_FILES).find(([file]) => findUp([file], folder, root));
  const manager = locked?.[1] ?? 'npm';
  if (name === undefined) return `${manager} install`;
  const atWorkspaceRoot = fs.existsSync(path.join(folder, 'pnpm-workspace.yaml')) ? ' -w' : '';
  return manager === 'npm' ? `npm install -D ${name}` : `${manager} add -D${atWorkspaceRoot} ${name}`;
}
