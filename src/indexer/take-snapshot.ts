// Joins history, syntax and coverage into one snapshot. The work follows the size of the change since the last run.
import type { Project } from '../config/project.ts';
import type { FileCoverage } from '../coverage/file-coverage.ts';
import type { CloneShape } from '../history/clone.ts';
import type { GitReader } from '../history/reader.ts';
import { clearCache } from '../store/cache.ts';
import { bookmarkOf } from './bookmark.ts';
import { describeFiles } from './describe-files.ts';
import { type Effort, MS_PER_FILE_TOLD_APART, isWorthSaving } from './effort.ts';
import { type FactsReader, factsReader } from './facts-cache.ts';
import { type FileIndex, openIndex, saveIndex } from './file-index.ts';
import { listFiles } from './list-files.ts';
import { lookUpIn } from './look-up.ts';
import { applyCoverage, applyReports, readAllReports, reportsToRead } from './measure.ts';
import type { ChangedAfter } from './pin-reports.ts';
import { keepsAside, markAside } from './product.ts';
import { readHistory } from './read-history.ts';
import { linesReader } from './report-cache.ts';
import { isAttributesFile } from './roles.ts';
import type { History, ProductGrounds, QuickSnapshot, Snapshot } from './snapshot.ts';
import { type Surroundings, readSurroundings } from './surroundings.ts';

export interface SnapshotOptions {
  /** Forget the cache first. */
  refresh?: boolean;
  /** Coverage just measured, to use in place of the reports on disk. */
  coverage?: Map<string, FileCoverage>;
  /** Told what a slow run is doing, and given the empty string when it is done. */
  onProgress?: (text: string) => void;
}

export async function takeSnapshot(project: Project, options: SnapshotOptions = {}): Promise<Snapshot> {
  if (options.refresh) clearCache(project.repository);
  const progress = options.onProgress ?? (() => undefined);
  try {
    const quick = await takeQuickSnapshot(project, { expect: () => undefined, progress }, options.coverage);
    const { testFinder } = await import('./test-finder.ts');
    return { ...quick, ...(await testFinder(project, quick)) };
  } finally {
    progress('');
  }
}

export async function takeQuickSnapshot(
  project: Project,
  effort: Effort,
  coverage?: Map<string, FileCoverage>,
): Promise<QuickSnapshot> {
  const surroundings = await readSurroundings(project);
  const readingHistory = readHistory(project, surroundings);
  const updating = updateIndex(project, surroundings, effort, readingHistory);
  const [history, { index, product, readFacts, isSettled }] = await Promise.all([readingHistory, updating]);
  if (coverage) applyCoverage(index, coverage, (_, contentId) => contentId);

  const { signature, found } = index.reports;
  const readAgain = async (): Promise<Map<string, FileCoverage>> => {
    const read = await readAllReports(
      project,
      index,
      found.map(({ path }) => path),
    );
    await applyReports(project, index, signature, read, await changesIn(project, surroundings, history));
    return read.files;
  };
  const linesOf = linesReader(project.repository, signature, readAgain);
  const { acceptances, claims, thresholds, lastRun, reader } = surroundings;
  const canGoOn = isSettled && !coverage && history.problem === undefined;
  return {
    acceptances,
    claims,
    thresholds,
    lastRun,
    reader,
    history,
    reports: coverage ? { signature: 'fresh', found: [] } : index.reports,
    origin: {
      bookmark: canGoOn ? bookmarkOf(project, surroundings, index, history.head?.sha) : undefined,
      excluded: index.files.filter(({ excluded }) => excluded),
      attributesFiles: index.files.filter(({ path }) => isAttributesFile(path)).map(({ path }) => path),
      product,
    },
    ...lookUpIn(index.files, readFacts, async (path) => coverage?.get(path) ?? linesOf(path)),
  };
}

async function updateIndex(
  project: Project,
  surroundings: Surroundings,
  effort: Effort,
  history: Promise<History>,
): Promise<{ index: FileIndex; product: ProductGrounds; readFacts: FactsReader; isSettled: boolean }> {
  const { reader, shape } = surroundings;
  const settings = settingsOf(project, reader, shape);
  const listedAt = Date.now();
  const listing = await listFiles(reader, openIndex(project.repository, settings));
  const { index, fresh, addedOrRemoved, anchored } = listing;
  const readFacts = factsReader(project.repository, listedAt, effort, index.files);
  const onDisk = reportsToRead(project, listing, effort);
  const [unsettled, read] = await Promise.all([
    describeFiles(project, index.files, fresh, readFacts),
    // After a turn of the event loop the other threads are parsing, and this one can read the reports meanwhile.
    onDisk && new Promise((resolve) => setImmediate(resolve)).then(() => readAllReports(project, index, onDisk.paths)),
  ]);
  if (onDisk && read) {
    await applyReports(project, index, onDisk.signature, read, await changesIn(project, surroundings, await history));
  }
  const kept = index.product && (await keepsAside(index.product, listing, readFacts)) ? index.product : undefined;
  if (!kept) effort.expect(index.files.length * MS_PER_FILE_TOLD_APART);
  const product = (index.product = kept ?? (await markAside(project.repository.root, index.files, readFacts)));
  if (anchored || read || !kept || isWorthSaving(fresh.length + addedOrRemoved.length, index.files.length)) {
    saveIndex(project.repository, settings, index, unsettled);
  }
  return { index, product, readFacts, isSettled: unsettled.size === 0 };
}

async function changesIn(project: Project, { reader, shape }: Surroundings, history: History): Promise<ChangedAfter> {
  return (await import('./changed-after.ts')).changedAfter(project, reader, shape, history);
}

/** Everything besides the files themselves that the index depends on. */
function settingsOf({ config }: Project, reader: GitReader, shape: CloneShape): string {
  const { enabled, test_paths, coverage } = config.features.test;
  const roles = [config.git.exclude_paths, config.project.workspaces, test_paths];
  return JSON.stringify([
    roles,
    enabled && coverage.enabled,
    coverage.lcov_paths,
    config.metrics.ccn.floor_ok,
    reader.name,
    shape.sparse,
  ]);
}
