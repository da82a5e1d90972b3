// Decides whether what has moved since the ledger was stored concerns the changed files alone.
import type { Config } from '../config/schema.ts';
import { reportCandidates } from '../coverage/find-reports.ts';
import { windowStart } from '../history/read-log.ts';
import type { PathChange } from '../history/reader.ts';
import type { Movement } from '../indexer/bookmark.ts';
import { couldMatchDifferently } from '../indexer/report-cache.ts';
import { isAttributesFile } from '../indexer/roles.ts';
import type { IndexedFile } from '../indexer/snapshot.ts';
import { fileNameOf } from '../languages/paths/segments.ts';
import { memoize, sumBy } from '../system/collections.ts';
import type { StoredLedger } from './ledger-cache.ts';

/** Each is looked up again on every commit, until the next full run. */
const MOST_FILES = 48;

/** The numbers are positions of files in the ledger. */
export interface PlainChange {
  head: { sha: string; time: number };
  changedByHead: string[];
  /** The changed files as the ledger has them, and every .gitattributes. */
  files: IndexedFile[];
  /** The files of each commit that no longer counts. */
  dropped: number[][];
  /** A file for each time that a new commit changed it. */
  touched: number[];
  removed: number[];
}

export function plainChange(
  config: Config,
  stored: StoredLedger,
  moved: Movement,
  ignored: ReadonlySet<string>,
): PlainChange | undefined {
  const head = moved.gained[0] ?? { sha: stored.bookmark.head, time: stored.headTime };
  const since = windowStart(head.time, config.git.since_days);
  if (!keepsOlderHistory(moved, stored, head.time, since)) return undefined;

  const { touched, changedByHead } = newWork(moved, stored, ignored);
  const paths = [...new Set([...moved.edited.keys(), ...touched, ...changedByHead])];
  if (paths.length > MOST_FILES || paths.some(isAttributesFile)) return undefined;

  const known = memoize(stored.fileAt);
  const edited = [...moved.edited.keys()];
  const removed = edited.filter((path) => moved.edited.get(path) === undefined);
  const added = edited.filter((path) => !known(path));
  const changes = moved.gained.flatMap((commit) => commit.changes);
  if (changes.some((change) => passesOnHistory(change, stored, removed))) return undefined;
  if (!leavesReportsAlone(config, stored, added, removed)) return undefined;

  const positionsOf = (some: string[]): number[] => some.map((path) => known(path)?.position ?? -1);
  return {
    head,
    changedByHead,
    files: [...paths, ...stored.attributesFiles].flatMap((path) => known(path)?.file ?? []),
    dropped: droppedCommits(moved, stored, since),
    touched: positionsOf(touched),
    removed: positionsOf(removed),
  };
}

/** The paths whose content the new commits changed, each once for each commit. */
function newWork(
  { gained }: Movement,
  stored: StoredLedger,
  ignored: ReadonlySet<string>,
): { touched: string[]; changedByHead: string[] } {
  const changes = gained.map(({ sha, parents, changes }) =>
    parents.length < 2 && !ignored.has(sha) && !stored.commitWith(sha) ? contentChanges(changes) : [],
  );
  const [head] = gained;
  const changedByHead = head?.changes.flatMap(({ path, from }) => (from === undefined ? path : [from, path]));
  return { touched: changes.flat(), changedByHead: changedByHead ?? stored.changedByHead };
}

/** Those that have left the window, or that HEAD no longer reaches. */
function droppedCommits({ lost }: Movement, stored: StoredLedger, since: number): number[][] {
  const unreached = lost.map(stored.commitWith).filter((commit) => commit !== undefined);
  return [...stored.commitsBefore(since), ...unreached.filter(([, time]) => time >= since)].map(([, , files]) => files);
}

function contentChanges(changes: PathChange[]): string[] {
  return changes.filter(({ kind }) => kind !== 'renamed').map(({ path }) => path);
}

/** Whether the commits that stay in the window still count for the same files. */
function keepsOlderHistory({ gained, lost }: Movement, stored: StoredLedger, headTime: number, since: number): boolean {
  return (
    gained.every(({ time }) => time >= since) &&
    (lost.length === 0 || gained.length > 0) &&
    headTime >= stored.headTime &&
    stored.moves.every(({ sha, order }) => order >= since && !lost.includes(sha))
  );
}

/**
 * A name that the ledger knows may lose its commits to a new file, or share a renamed one's, and an acceptance follows
 * a rename. Any other new name is unmeasured, so its commits do not matter.
 */
function passesOnHistory({ kind, path, from }: PathChange, stored: StoredLedger, removed: string[]): boolean {
  if (kind !== 'changed' && stored.fileAt(path)) return true;
  if (from === undefined) return false;
  return stored.acceptances.some(({ file }) => file === from) || (!!stored.fileAt(from) && !removed.includes(from));
}

/** Whether every other file keeps its record when these come and go. A new one is then unmeasured. */
function leavesReportsAlone(config: Config, stored: StoredLedger, added: string[], removed: string[]): boolean {
  const { reports, bookmark } = stored;
  const { lcov_paths } = config.features.test.coverage;
  const always = reportCandidates([], lcov_paths);
  const movesPackage =
    reportCandidates(added, lcov_paths).some((one) => !bookmark.reportCandidates.includes(one)) ||
    reportCandidates(removed, lcov_paths).some((one) => !always.includes(one));
  if (bookmark.reportCandidates.length > 0 && movesPackage) return false;
  if (reports.found.length === 0) return true;
  return (
    added.every((path) => stored.countNamed(fileNameOf(path)) === 0) &&
    removed.every((path) => stored.countNamed(fileNameOf(path)) === 1) &&
    (removed.length === 0 || sumBy(reports.found, ({ matched }) => matched) > removed.length * reports.found.length) &&
    !couldMatchDifferently({ reports, files: [] }, [...added, ...removed], false)
  );
}
