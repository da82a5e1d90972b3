// The report that `heal coverage` is about to replace, and which of its records stay.
import fs from 'node:fs';
import path from 'node:path';
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { MERGED_TEST_NAME } from '../../coverage/format-lcov.ts';
import { type LcovRecord, type LcovText, readLcovText } from '../../coverage/lcov-records.ts';
import { checkoutOf } from '../../coverage/paths/checkout.ts';
import { resolveNames } from '../../coverage/paths/resolve.ts';
import { UnreadableReport } from '../../coverage/report.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { folderOf } from '../../languages/paths/segments.ts';
import type { Suite } from '../../runners/runner.ts';
import type { Suites } from '../../runners/suites.ts';
import { type ReportPins, readPins } from '../../store/pins.ts';
import { HealError } from '../../system/errors.ts';
import { statIfPresent } from '../../system/files.ts';
import { hiddenFiles } from '../../system/hidden-files.ts';
import type { Repository } from '../../system/repository.ts';

export interface EarlierReport extends LcovText {
  report: string;
  /** Its bytes and time, to put back. Undefined when there was none. */
  original: { bytes: Buffer; modified: Date } | undefined;
  changedAt: number | undefined;
  /** The content that its records describe. */
  pins: ReportPins['files'];
  /** The files that have not changed since. */
  current: Set<string>;
}

export interface CoverageRun {
  coverage: Map<string, FileCoverage>;
  suites: Suites;
  measured: Set<Suite>;
  /** The files that a broken run leaves as they were. */
  doubted: Set<string>;
}

/** It is read before the tests run, because the project's own command may clear its folder or write over it. */
export function readEarlierReport(repository: Repository, snapshot: Snapshot, report: string): EarlierReport {
  const file = path.join(repository.root, report);
  const stats = statIfPresent(file);
  const changedAt = stats?.ctimeMs;
  const text = {
    ...readOrRefuse(repository.root, report),
    original: stats && { bytes: fs.readFileSync(file), modified: stats.mtime },
  };
  if (text.records.length === 0) return { ...text, report, changedAt, pins: [], current: new Set() };
  const pins = readPins(repository).get(report)?.files ?? [];
  const current = pins.filter(([file, contentId]) => snapshot.fileAt(file)?.contentId === contentId);
  return { ...text, report, changedAt, pins, current: new Set(current.map(([file]) => file)) };
}

/** `files` are those that the kept records name. */
export async function recordsToKeep(
  root: string,
  earlier: EarlierReport,
  { coverage, suites, measured, doubted }: CoverageRun,
): Promise<{ text: LcovText; files: Set<string>; pins: ReportPins['files'] }> {
  const { report } = earlier;
  const isRewritten = statIfPresent(path.join(root, report))?.ctimeMs !== earlier.changedAt;
  const later = isRewritten ? readOrRefuse(root, report) : { records: [], remarks: [] };
  const checkout = checkoutOf(root, new Set([...measured].flatMap(({ repoFiles }) => repoFiles)));
  const named = (records: LcovRecord[]): [LcovRecord, string][] => {
    const files = resolveNames(checkout, folderOf(report), records);
    return records.map((record, at) => [record, files[at] ?? record.path]);
  };
  const ran = new Set([...measured].flatMap(suites.sourcesOf));
  const idle = new Set(suites.withTests().flatMap((suite) => (measured.has(suite) ? [] : suites.sourcesOf(suite))));
  const hidden = new Set((await hiddenFiles(root)).flatMap((file) => (file.isOnDisk ? [] : file.path)));
  const stays = ([{ testName }, file]: [LcovRecord, string]): boolean => {
    // Another package's tests run only a part of it.
    if (coverage.has(file)) return idle.has(file) && earlier.current.has(file);
    if (doubted.has(file)) return true;
    // heal's own record of a file that was since deleted, or left out by the coverage settings, is of no use.
    return (
      testName !== MERGED_TEST_NAME || hidden.has(file) || (!ran.has(file) && fs.existsSync(path.join(root, file)))
    );
  };
  const added = named(later.records).filter(([, file]) => !coverage.has(file));
  const renewed = new Set(added.map(([, file]) => file));
  const old = named(earlier.records).filter((entry) => !renewed.has(entry[1]) && stays(entry));
  const files = new Set(old.map(([, file]) => file));
  return {
    text: {
      records: [...old, ...added].map(([record]) => record),
      remarks: isRewritten ? later.remarks : earlier.remarks,
    },
    files,
    pins: earlier.pins.filter(([file]) => files.has(file)),
  };
}

function readOrRefuse(root: string, report: string): LcovText {
  const file = path.join(root, report);
  const stats = statIfPresent(file);
  try {
    if (stats && !stats.isFile()) throw new UnreadableReport('it is not a regular file');
    return stats ? readLcovText(file) : { records: [], remarks: [] };
  } catch (error) {
    if (!(error instanceof UnreadableReport)) throw error;
    throw new HealError(
      'not_a_report',
      `heal will not replace ${report}: ${error.message}.`,
      'Move or delete it, or put another .info file first in features.test.coverage.lcov_paths.',
    );
  }
}
