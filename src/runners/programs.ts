// The project's own installed programs. Nothing here downloads one.
import fs from 'node:fs';
import path from 'node:path';
import { statIfAllowed, statIfPresent } from '../system/files.ts';

const VIRTUALENV_NAMES = ['.venv', 'venv', 'env', '.env', '.virtualenv'];
export const VIRTUALENV_PROGRAMS = process.platform === 'win32' ? 'Scripts' : 'bin';

/** The folder and each above it, nearest first, as far as `top` or the top of the disk. */
export function foldersUpFrom(folder: string, top?: string): string[] {
  const parent = path.dirname(folder);
  return folder === top || parent === folder ? [folder] : [folder, ...foldersUpFrom(parent, top)];
}

/** The nearest file or folder with one of these names, in `folder` or above it as far as `top`. */
export function findUp(names: readonly string[], folder: string, top?: string): string | undefined {
  return foldersUpFrom(folder, top)
    .flatMap((each) => names.map((name) => path.resolve(each, name)))
    .find((file) => fs.existsSync(file));
}

/** Where npm would look for a program that a script in this folder names. */
export function nodeProgramFolders(folder: string): string[] {
  return foldersUpFrom(folder)
    .map((each) => path.join(each, 'node_modules', '.bin'))
    .filter((each) => fs.existsSync(each));
}

/** The folder of programs of the package's virtual environment. It is never copied, so it is the user's own. */
export function virtualenvPrograms({ origin }: { origin: string }, folder: string): string | undefined {
  const inTree = foldersUpFrom(path.join(origin, folder), origin).flatMap((each) =>
    VIRTUALENV_NAMES.map((name) => path.join(each, name)),
  );
  const found = [...inTree, process.env.VIRTUAL_ENV].find(
    (each) => each && statIfPresent(path.join(each, 'pyvenv.cfg')),
  );
  return found && path.join(found, VIRTUALENV_PROGRAMS);
}

export function pathWith(folders: readonly string[]): string {
  return [...folders, process.env.PATH].join(path.delimiter);
}

export function findOnPath(program: string): string | undefined {
  return allOnPath(program)[0];
}

export function allOnPath(program: string): string[] {
  const places = (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.resolve(folder, program));
  return [...new Set(places)].filter((file) => statIfAllowed(file, fs.constants.X_OK)?.isFile());
}
