import path from 'node:path';
import { sumBy } from '../system/collections.ts';
import { compareText, toRepoPath } from '../system/paths.ts';
import type { FileCoverage } from './file-coverage.ts';
import { mergeRecords } from './merge.ts';
import { checkoutOf } from './paths/checkout.ts';
import { resolveNames } from './paths/resolve.ts';
import { readReport } from './read-report.ts';
import type { FileRecord } from './report.ts';

/** Past this many, the lines of all files are not held as lists at once. */
const MANY_LINES = 500_000;

export interface ReportOutcome {
  path: string;
  /** Why nothing of it was used, written to follow its path and a colon. */
  error?: string;
  /** The repository paths that it measured. */
  files: string[];
  /** Its paths that name no tracked file, or could name several, as it spells them. */
  unmatched: string[];
}

export interface ReadReports {
  files: Map<string, FileCoverage>;
  reports: ReportOutcome[];
  /** What some of the reports say of a file. At least one of them must have measured it. */
  accordingTo(reports: string[], file: string): FileCoverage;
}

/**
 * Reads and merges reports of any format. A report outside `root` has no folder for its relative paths to start from,
 * so they start from `ranIn`, the repository folder in which the tests ran.
 */
export async function readReports(
  root: string,
  reportPaths: readonly string[],
  trackedPaths: Iterable<string>,
  ranIn = '',
): Promise<ReadReports> {
  const checkout = checkoutOf(root, trackedPaths);
  const recordsOf = new Map<string, FileRecord[]>();
  const reportOf = new Map<FileRecord, string>();
  const reports: ReportOutcome[] = [];
  for (const report of reportPaths) {
    const location = path.resolve(root, report);
    const records = await readReport(location);
    if ('error' in records) {
      reports.push({ path: report, error: records.error, files: [], unmatched: [] });
      continue;
    }
    const resolved = resolveNames(checkout, toRepoPath(root, path.dirname(location)) ?? ranIn, records);
    const files = new Set<string>();
    const unmatched = new Set<string>();
    for (const [at, record] of records.entries()) {
      const file = resolved[at];
      if (file === undefined) unmatched.add(record.path);
      else {
        files.add(file);
        reportOf.set(record, report);
        recordsOf.set(file, [...(recordsOf.get(file) ?? []), record]);
      }
    }
    reports.push({ path: report, files: [...files].sort(compareText), unmatched: [...unmatched].sort(compareText) });
  }
  const byPath = [...recordsOf].sort(([a], [b]) => compareText(a, b));
  const lineCount = sumBy([...reportOf.keys()], ({ lines }) => lines.hit.length + lines.missed.length);
  const merge = lineCount > MANY_LINES ? mergerOnDemand() : mergeRecords;
  const merged = new Map(byPath.map(([file, parts]) => [file, merge(parts)]));
  return {
    files: merged,
    reports,
    accordingTo: (some, file) =>
      (reports.length === 1 ? merged.get(file) : undefined) ??
      merge(recordsOf.get(file)?.filter((part) => some.includes(reportOf.get(part) ?? '')) ?? []),
  };
}

/** Its results read and serialise as plain ones do, but only the file that was last looked at is held unpacked. */
function mergerOnDemand(): (parts: FileRecord[]) => FileCoverage {
  let last: { parts: FileRecord[]; coverage: FileCoverage } | undefined;
  const PARTS = Symbol('parts');
  const field = (name: keyof FileCoverage): PropertyDescriptor => ({
    enumerable: true,
    get(this: { [PARTS]: FileRecord[] }) {
      const parts = this[PARTS];
      if (last?.parts !== parts) last = { parts, coverage: mergeRecords(parts) };
      return last.coverage[name];
    },
  });
  const fields = { hitLines: field('hitLines'), missedLines: field('missedLines'), branches: field('branches') };
  return (parts) => Object.defineProperties({}, { [PARTS]: { value: parts }, ...fields }) as FileCoverage;
}
