import { compareText } from '../../system/paths.ts';

export type VetVerdict = 'accept' | 'reject' | 'needs_human';

export type VetRule =
  | 'assertion_changed'
  | 'assertion_removed'
  | 'assertion_guarded'
  | 'expected_changed'
  | 'subject_changed'
  | 'test_removed'
  | 'test_skipped'
  | 'mock_added'
  | 'value_changed'
  | 'snapshot_changed'
  | 'unchecked';

export interface VetReport {
  file: string;
  /** In the later text. For what was removed with its test, in the earlier one. */
  line: number;
  verdict: Exclude<VetVerdict, 'accept'>;
  rule: VetRule;
  test?: string;
  /** The old and the new code, each on one line. Empty where there is none. */
  before: string;
  after: string;
  report: string;
}

export interface VetResult {
  verdict: VetVerdict;
  reports: VetReport[];
}

export function resultOf(found: VetReport[]): VetResult {
  // One guard around several assertions is found once for each.
  const distinct = new Map(
    found.map((report) => [
      `${report.file}:${report.line}:${report.verdict}:${report.before}:${report.after || report.report}`,
      report,
    ]),
  );
  const reports = [...distinct.values()].sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  const isRejected = reports.some(({ verdict }) => verdict === 'reject');
  return { verdict: isRejected ? 'reject' : reports.length > 0 ? 'needs_human' : 'accept', reports };
}

/** Code on one line, cut to `width`. */
export function excerpt(text: string, width: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > width ? `${line.slice(0, width - 1)}…` : line;
}
