// What the reports do and do not tell.
import path from 'node:path';
import type { Project } from '../config/project.ts';
import { DEFAULT_REPORT_PATHS } from '../coverage/find-reports.ts';
import { languageOf } from '../languages/table.ts';
import { type BrokenRun, brokenRunsBehind } from '../store/last-run.ts';
import { compareText } from '../system/paths.ts';
import { isCoverageOn } from './measure.ts';
import { type IndexedFile, type QuickSnapshot, isStale } from './snapshot.ts';

export interface CoverageObservation {
  /** False when the settings turn coverage off; the state is then `missing`. */
  enabled: boolean;
  state: 'missing' | 'read_error' | 'partial' | 'complete';
  configured_sources: string[];
  /** The reports that were read. */
  sources: string[];
  unreadable_sources: string[];
  /** The cause for each of `unreadable_sources`. */
  read_errors: { source: string; reason: string }[];
  /** The product's source files with code and no record. They are not counted as uncovered. */
  unmeasured_files: string[];
  /** Source files that changed after their report was made. */
  stale_files: string[];
  /** Paths in the reports that are no file of this repository. */
  unmatched_paths: string[];
  /** The reports in which most paths are unmatched. */
  mostly_unmatched_sources: string[];
  /** Where the last `heal coverage` was no measurement. Those files keep their older records, or have none. */
  broken_runs: BrokenRun[];
}

export function observeCoverage(project: Project, { files, reports, lastRun }: QuickSnapshot): CoverageObservation {
  const enabled = isCoverageOn(project);
  const sources = files.filter(({ role }) => role === 'source');
  const unmeasured = enabled ? unmeasuredFiles(sources) : [];
  const errors = reports.found.flatMap(({ path: source, error }) =>
    error === undefined ? [] : [{ source, reason: error }],
  );
  return {
    enabled,
    state: stateOf(reports.found.length, errors.length, unmeasured.length),
    configured_sources: project.config.features.test.coverage.lcov_paths ?? [...DEFAULT_REPORT_PATHS],
    sources: reports.found.filter(({ error }) => error === undefined).map((report) => report.path),
    unreadable_sources: errors.map(({ source }) => source),
    read_errors: errors,
    unmeasured_files: unmeasured.map((file) => file.path),
    stale_files: sources.filter(isStale).map((file) => file.path),
    unmatched_paths: [...new Set(reports.found.flatMap(({ unmatched }) => unmatched))].sort(compareText),
    mostly_unmatched_sources: reports.found
      .filter(({ matched, unmatched }) => unmatched.length > matched)
      .map((report) => report.path),
    broken_runs: enabled ? brokenRunsBehind(reports.signature, lastRun) : [],
  };
}

function stateOf(reports: number, unreadable: number, unmeasured: number): CoverageObservation['state'] {
  if (reports === 0) return 'missing';
  if (unreadable > 0) return 'read_error';
  return unmeasured > 0 ? 'partial' : 'complete';
}

/**
 * Without a grammar nothing says whether a file has code, and many tools cannot measure a component. Such a file is
 * expected only once a report holds its kind.
 */
function unmeasuredFiles(sources: IndexedFile[]): IndexedFile[] {
  const absent = sources.filter((file) => file.hasCode && !file.coverage && file.aside === undefined);
  const isExpected = (file: IndexedFile): boolean => {
    const language = languageOf(file.path);
    return language !== undefined && !language.hasMarkup;
  };
  if (absent.every(isExpected)) return absent;
  const measuredKinds = new Set(sources.filter((file) => file.coverage).map((file) => path.extname(file.path)));
  return absent.filter((file) => isExpected(file) || measuredKinds.has(path.extname(file.path)));
}
