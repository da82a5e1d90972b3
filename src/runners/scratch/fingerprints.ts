// Tells which files of a tree have changed between two looks, ignored ones and installed packages too.
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { entryAt, statIfAllowed } from '../../system/files.ts';
import { toRepoPath } from '../../system/paths.ts';
import { foldersUpFrom } from '../programs.ts';
import { entriesOf } from './contents.ts';

/** By path from the root, or by absolute path for a file outside it. */
export type Fingerprints = Map<string, string>;

/** What running, linting or measuring the tests leaves behind, and no test reads. */
const CACHES =
  /^(\.git|__pycache__|\.(vite|vite-temp|vitest(-cache)?|eslintcache|coverage|nyc_output)|\.(pytest|mypy|ruff)_cache|.*\.tsbuildinfo)$/;
const MOST_FILES = 300_000;
/** A cancellation is seen only between these. */
const FOLDERS_PER_TURN = 500;

/**
 * With an `importPath` it also takes in the code that lies outside: those folders, where links lead, and the packages
 * that Node finds above any of them. Undefined when that is too much to look at for every call.
 */
export async function fingerprintsOf(root: string, importPath?: string[]): Promise<Fingerprints | undefined> {
  const prints: Fingerprints = new Map();
  const folders = new Set([root]);
  const follow = (place: string): void => {
    const stats = statIfAllowed(place, fs.constants.R_OK);
    const real = stats && fs.realpathSync.native(place);
    if (!real || folders.has(real) || toRepoPath(root, real) !== undefined) return;
    if (!stats.isDirectory()) return void prints.set(real, printOf(stats));
    folders.add(real);
    packagesAbove(real).forEach(follow);
  };
  if (importPath) [...importPath, ...packagesAbove(root)].forEach(follow);
  let visited = 0;
  for (const folder of folders) {
    if (prints.size > MOST_FILES) return undefined;
    if (visited++ % FOLDERS_PER_TURN === 0) await setImmediate();
    for (const entry of entriesOf(folder)) {
      const file = `${folder}/${entry.name}`;
      if (CACHES.test(entry.name) || file.endsWith('node_modules/.cache')) continue;
      if (entry.isDirectory()) folders.add(file);
      else prints.set(file.startsWith(`${root}/`) ? file.slice(root.length + 1) : file, printOf(entryAt(file)));
      if (importPath && entry.isSymbolicLink()) follow(file);
    }
  }
  return prints;
}

function packagesAbove(folder: string): string[] {
  return foldersUpFrom(path.dirname(folder)).map((each) => path.join(each, 'node_modules'));
}

/** The files that were changed, added or removed. */
export function differences(before: Fingerprints, after: Fingerprints): string[] {
  const changed = [...after].flatMap(([file, print]) => (before.get(file) === print ? [] : file));
  return [...changed, ...[...before.keys()].filter((file) => !after.has(file))];
}

function printOf(stats: fs.Stats | undefined): string {
  return `${stats?.ino} ${stats?.mode} ${stats?.size} ${stats?.mtimeMs}`;
}
