// Brings the index's coverage up to the reports on disk.
import type { Project } from '../config/project.ts';
import { findReports, reportCandidates } from '../coverage/find-reports.ts';
import { type FileCoverage, totalsOf } from '../coverage/file-coverage.ts';
import type { ReadReports } from '../coverage/read-reports.ts';
import { type Effort, MS_PER_MATCHED_FILE, MS_PER_REPORT_BYTE } from './effort.ts';
import type { FileIndex } from './file-index.ts';
import type { Listing } from './list-files.ts';
import type { ChangedAfter } from './pin-reports.ts';
import { type ReportFiles, couldMatchDifferently, saveLines, statReports } from './report-cache.ts';

export function isCoverageOn({ config }: Project): boolean {
  return config.features.test.enabled && config.features.test.coverage.enabled;
}

/** The reports on disk, if what the index holds of them is out of date. */
export function reportsToRead(project: Project, listing: Listing, effort: Effort): ReportFiles | undefined {
  if (!isCoverageOn(project)) return undefined;
  const { index, addedOrRemoved, anchored, removedMeasured } = listing;
  const { root } = project.repository;
  if (anchored || addedOrRemoved.length > 0) {
    index.reportCandidates = reportCandidates(pathsOf(index), project.config.features.test.coverage.lcov_paths);
  }
  const onDisk = statReports(root, findReports(root, index.reportCandidates));
  if (onDisk.signature === index.reports.signature && !couldMatchDifferently(index, addedOrRemoved, removedMeasured)) {
    return undefined;
  }
  effort.expect(onDisk.bytes * MS_PER_REPORT_BYTE + index.files.length * MS_PER_MATCHED_FILE);
  return onDisk;
}

export async function readAllReports({ repository }: Project, index: FileIndex, paths: string[]): Promise<ReadReports> {
  const { readReports } = await import('../coverage/read-reports.ts');
  return readReports(repository.root, paths, pathsOf(index));
}

/** Sets every file's coverage in place. It needs their line counts, so it comes after they are described. */
export async function applyReports(
  { repository }: Project,
  index: FileIndex,
  signature: string,
  read: ReadReports,
  changedAfter: ChangedAfter,
): Promise<void> {
  const { pinReports } = await import('./pin-reports.ts');
  const measured = await pinReports(
    repository,
    read,
    new Map(index.files.map((file) => [file.path, file])),
    changedAfter,
  );
  for (const [file, { reports, hasOutdated }] of measured) {
    if (hasOutdated) read.files.set(file, read.accordingTo(reports, file));
  }
  saveLines(repository, signature, read.files);
  applyCoverage(index, read.files, (path) => measured.get(path)?.contentId);
  const found = read.reports.map(({ path, error, files, unmatched }) => ({
    path,
    error,
    matched: files.length,
    unmatched,
  }));
  index.reports = { signature, found };
}

export function applyCoverage(
  { files }: FileIndex,
  coverage: Map<string, FileCoverage>,
  measuredIdOf: (path: string, contentId: string) => string | undefined,
): void {
  for (const file of files) {
    const lines = coverage.get(file.path);
    file.coverage = lines ? totalsOf(lines) : null;
    file.measuredContentId = lines && measuredIdOf(file.path, file.contentId);
  }
}

function pathsOf({ files }: FileIndex): string[] {
  return files.map(({ path }) => path);
}
