import { compareText } from '../system/paths.ts';
import type { CommitNode, PathChange } from './reader.ts';

/** Paths are numbers into `CommitLog.paths`, which keeps a long log quick to load. */
export interface LoggedCommit {
  sha: string;
  time: number;
  /** The time, raised where needed to lie after every parent's, so that a wrong clock cannot reorder history. */
  order: number;
  /** Every path whose content changed. Empty for a merge, and for a shallow clone's cut-off commit. */
  changed: number[];
  added?: number[];
  renames?: [from: number, to: number][];
}

export interface CommitLog {
  head: string;
  headTime: number;
  /** The log holds every commit whose order is at least this. */
  since: number;
  /** And back to this, those that rename a file. */
  renamesSince: number;
  paths: string[];
  /** By order, oldest first. */
  commits: LoggedCommit[];
}

export function byOrder(a: LoggedCommit, b: LoggedCommit): number {
  return a.order - b.order || compareText(a.sha, b.sha);
}

/** Adds the order of each of `nodes`, which come children first, to `orders`. */
export function assignOrders(nodes: CommitNode[], orders: Map<string, number>): Map<string, number> {
  for (const { sha, time, parents } of nodes.toReversed()) {
    orders.set(sha, Math.max(time, ...parents.map((parent) => (orders.get(parent) ?? -Infinity) + 1)));
  }
  return orders;
}

/** Gives a function that logs a commit, adding the paths that are new to `paths`. */
export function commitLogger(
  paths: string[],
): (node: CommitNode, order: number, changes: PathChange[]) => LoggedCommit {
  const numberOf = pathNumbering(paths);
  return ({ sha, time }, order, changes) => {
    const commit: LoggedCommit = { sha, time, order, changed: [] };
    for (const { path, kind, from } of changes) {
      const number = numberOf(path);
      if (kind !== 'renamed') commit.changed.push(number);
      if (kind === 'added') (commit.added ??= []).push(number);
      if (from !== undefined) (commit.renames ??= []).push([numberOf(from), number]);
    }
    return commit;
  };
}

/** One commit names a few paths, and searching for those is far cheaper than indexing them all. */
const SEARCHES_BEFORE_INDEXING = 32;

function pathNumbering(paths: string[]): (path: string) => number {
  let searches = 0;
  let index: Map<string, number> | undefined;
  return (path) => {
    if (++searches === SEARCHES_BEFORE_INDEXING) index = new Map(paths.map((known, number) => [known, number]));
    const found = index ? (index.get(path) ?? -1) : paths.indexOf(path);
    if (found >= 0) return found;
    index?.set(path, paths.length);
    return paths.push(path) - 1;
  };
}
