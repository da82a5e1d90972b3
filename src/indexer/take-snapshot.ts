// Joins history, syntax and coverage into one snapshot. The work follows the size of the change since the last run.
import type { Project } from '../config/project.ts';
import type { FileCoverage } from '../coverage/file-coverage.ts';
import { chooseReader } from '../history/choose-reader.ts';
import { type CloneShape, shapeOf } from '../history/clone.ts';
import type { GitReader } from '../history/reader.ts';
import { clearCache } from '../store/cache.ts';
import { readAcceptances, readClaims } from '../store/marks.ts';
import { readThresholds } from '../store/thresholds.ts';
import { describeFiles, isCode } from './describe-files.ts';
import { type Effort, isWorthSaving } from './effort.ts';
import { type FactsReader, factsReader } from './facts-cache.ts';
import { type FileIndex, openIndex, saveIndex } from './file-index.ts';
import { listFiles, positionOf } from './list-files.ts';
import { applyCoverage, applyReports, readAllReports, reportsToRead } from './measure.ts';
import { readHistory } from './read-history.ts';
import { linesReader } from './report-cache.ts';
import type { History, IndexedFile, QuickSnapshot, Snapshot } from './snapshot.ts';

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
    return { ...quick, testsOf: await testFinder(project, quick) };
  } finally {
    progress('');
  }
}

export async function takeQuickSnapshot(
  project: Project,
  effort: Effort,
  coverage?: Map<string, FileCoverage>,
): Promise<QuickSnapshot> {
  const { repository } = project;
  const marks = { acceptances: readAcceptances(repository), claims: readClaims(repository) };
  const oldestMark = Math.min(...[...marks.acceptances, ...marks.claims].map((mark) => mark.head_time));
  const shape = shapeOf(repository);
  const reader = await chooseReader(project, shape);
  const readFacts = factsReader(repository, Date.now(), effort);

  const readingHistory = readHistory(project, reader, shape, oldestMark);
  const sources = { reader, shape, readFacts, effort, history: readingHistory };
  const [history, index] = await Promise.all([readingHistory, updateIndex(project, sources)]);
  if (coverage) applyCoverage(index, coverage, (_, contentId) => contentId);

  const files = index.files.filter((file) => !file.excluded);
  const fileAt = (path: string): IndexedFile | undefined => files[positionOf(files, path)];
  const outlinesOf: QuickSnapshot['outlinesOf'] = async (wanted) =>
    (await readFacts(wanted, index.files)).map(({ outline }) => outline);
  const { signature, found } = index.reports;
  const readAgain = async (): Promise<Map<string, FileCoverage>> =>
    (await readAllReports(project, index, { signature, paths: found.map(({ path }) => path) })).files;
  const linesOf = linesReader(repository, signature, readAgain);
  return {
    ...marks,
    thresholds: readThresholds(repository),
    files,
    history,
    reports: coverage ? { signature: 'fresh', found: [] } : index.reports,
    reader,
    fileAt,
    outlinesOf,
    outlineOf: async (path) => (await outlinesOf([fileAt(path) ?? []].flat().filter(isCode)))[0],
    coverageOf: async (path) => (fileAt(path)?.coverage ? (coverage?.get(path) ?? linesOf(path)) : undefined),
  };
}

interface Sources {
  reader: GitReader;
  shape: CloneShape;
  readFacts: FactsReader;
  effort: Effort;
  history: Promise<History>;
}

async function updateIndex(
  project: Project,
  { reader, shape, readFacts, effort, history }: Sources,
): Promise<FileIndex> {
  const settings = settingsOf(project, reader, shape);
  const listing = await listFiles(reader, openIndex(project.repository, settings));
  const { index, fresh, addedOrRemoved, anchored } = listing;
  const onDisk = reportsToRead(project, listing, effort);
  const [unsettled, read] = await Promise.all([
    describeFiles(project, listing, readFacts),
    onDisk && readAllReports(project, index, onDisk),
  ]);
  if (onDisk && read) {
    const { changedAfter } = await import('./changed-after.ts');
    await applyReports(project, index, onDisk.signature, read, changedAfter(project, reader, shape, await history));
  }
  if (anchored || read || isWorthSaving(fresh.length + addedOrRemoved.length, index.files.length)) {
    saveIndex(project.repository, settings, index, unsettled);
  }
  return index;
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
