// Tells which files of a tree have changed between two looks, ignored ones and installed packages too.
import type fs from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { entryAt } from '../../system/files.ts';
import { entriesOf } from './contents.ts';

/** By path from the root. */
export type Fingerprints = Map<string, string>;

/** What running, linting or measuring the tests leaves behind, and no test reads. */
const CACHES =
  /^(\.git|__pycache__|\.(vite|vite-temp|vitest(-cache)?|eslintcache|coverage|nyc_output)|\.(pytest|mypy|ruff)_cache|.*\.tsbuildinfo)$/;
const MOST_FILES = 300_000;
/** A cancellation is seen only between these. */
const FOLDERS_PER_TURN = 500;

/** Undefined for a tree that is too large to look at for every call. */
export async function fingerprintsOf(root: string): Promise<Fingerprints | undefined> {
  const prints: Fingerprints = new Map();
  const folders = [''];
  for (const [at, folder] of folders.entries()) {
    if (prints.size > MOST_FILES) return undefined;
    if (at % FOLDERS_PER_TURN === 0) await setImmediate();
    for (const entry of entriesOf(`${root}/${folder}`)) {
      const file = folder + entry.name;
      if (CACHES.test(entry.name) || file.endsWith('node_modules/.cache')) continue;
      if (entry.isDirectory()) folders.push(`${file}/`);
      else prints.set(file, printOf(entryAt(`${root}/${file}`)));
    }
  }
  return prints;
}

/** The files that were changed, added or removed. */
export function differences(before: Fingerprints, after: Fingerprints): string[] {
  const changed = [...after].flatMap(([file, print]) => (before.get(file) === print ? [] : file));
  return [...changed, ...[...before.keys()].filter((file) => !after.has(file))];
}

function printOf(stats: fs.Stats | undefined): string {
  return `${stats?.ino} ${stats?.mode} ${stats?.size} ${stats?.mtimeMs}`;
}
