import path from 'node:path';
import { groupBy, memoize } from '../../system/collections.ts';
import { unlessThrown } from '../../system/errors.ts';
import { readTextIfPresent, realPathIfPresent } from '../../system/files.ts';
import { toRepoPath } from '../../system/paths.ts';
import type { ReportedName } from '../report.ts';

/** The repository, as far as matching a report's paths needs it. */
export interface Checkout {
  root: string;
  /** The tracked file with this path, in either Unicode form. Undefined if there is none, or several. */
  find: (repoPath: string, ignoreCase?: boolean) => string | undefined;
  /** The tracked files with this name, in any folder. */
  named: (name: string) => string[];
  /** Where a path of this machine lies in the checkout, tracked or not. */
  placeOf: (file: string) => string | undefined;
  /** Where a path of this machine leads in the checkout once links are followed. */
  targetOf: (file: string) => string | undefined;
  /** Empty if the file cannot be read. */
  textOf: (file: string) => string;
}

/** Finds a file that a report names in its language's own way, and not by where it is. */
export type Locator = (name: ReportedName) => string | undefined;

export function checkoutOf(root: string, trackedPaths: Iterable<string>): Checkout {
  const tracked = new Set(trackedPaths);
  const realRoot = realPathIfPresent(root) ?? root;
  let byName: Map<string, string[]> | undefined;
  const alike = (file: string): string[] => (byName ??= groupBy(tracked, looseName)).get(looseName(file)) ?? [];
  const byLoosePath = memoize((name: string) => groupBy(alike(name), loosely));
  return {
    root,
    find(repoPath, ignoreCase = false) {
      if (tracked.has(repoPath)) return repoPath;
      const similar = byLoosePath(looseName(repoPath)).get(loosely(repoPath)) ?? [];
      return theOnly(ignoreCase ? similar : similar.filter((file) => file.normalize() === repoPath.normalize()));
    },
    named: (name) => alike(name).filter((file) => path.posix.basename(file) === name),
    placeOf: (file) => (path.isAbsolute(file) ? (toRepoPath(root, file) ?? toRepoPath(realRoot, file)) : undefined),
    targetOf(file) {
      const target = realPathIfPresent(path.resolve(root, file));
      return target && toRepoPath(realRoot, target);
    },
    // A report can name any path at all, and one that we may not read is evidence of nothing.
    textOf: memoize((file: string) => unlessThrown(() => readTextIfPresent(path.resolve(root, file))) ?? ''),
  };
}

/** An ambiguous match is no match. */
export function theOnly(files: readonly (string | undefined)[]): string | undefined {
  const distinct = new Set(files.filter((file) => file !== undefined));
  return distinct.size === 1 ? [...distinct][0] : undefined;
}

/** The folder and those around it, nearest first, each as a prefix: `a/b/`, `a/`, and the empty root. */
export function prefixesOf(folder: string): string[] {
  const segments = folder === '' ? [] : folder.split('/');
  return [...segments.map((_, dropped) => `${segments.slice(0, segments.length - dropped).join('/')}/`), ''];
}

/** Those of the files that lie in the first of the folders to hold any. */
export function nearestOf(files: string[], prefixes: string[]): string[] {
  const nearest = prefixes.find((prefix) => files.some((file) => file.startsWith(prefix))) ?? '';
  return files.filter((file) => file.startsWith(nearest));
}

function loosely(file: string): string {
  return file.normalize().toLowerCase();
}

function looseName(file: string): string {
  return loosely(file.slice(file.lastIndexOf('/') + 1));
}
