// What a diff says, in the terminal and in Markdown alike.
import { totalOf } from '../compare/diff/changed-lines.ts';
import type { Buckets, ChangedFile, Departure, DiffDocument, DiffEntry } from '../compare/diff/document.ts';
import { counted, listLines, share, someOf } from '../system/wording.ts';
import { reportCaveats } from './provenance.ts';

const MOST_RANGES = 8;

const HEADINGS: Record<keyof Buckets, string> = {
  regressed: 'Regressed',
  new_findings: 'New',
  resolved: 'Resolved',
  improved: 'Improved',
  unchanged: 'Unchanged',
  uncompared: 'Not compared',
};

/** The buckets that have entries, worst first. Only `all` shows those in which nothing happened. */
export function shownBuckets(document: DiffDocument, all: boolean): [heading: string, entries: DiffEntry[]][] {
  const names = (Object.keys(HEADINGS) as (keyof Buckets)[]).filter((name) => all || !name.startsWith('un'));
  return names.filter((name) => document[name].length > 0).map((name) => [HEADINGS[name], document[name]]);
}

export function changedLinesSentence({ changed_lines: lines }: DiffDocument): string {
  const total = totalOf(lines);
  if (total === 0) return 'No source line that a test could run has changed.';
  const rest = (['uncovered', 'unmeasured', 'stale'] as const).filter((kind) => lines[kind] > 0);
  const covered = `${lines.covered} of ${counted(total, 'changed line')} covered (${share(lines.covered, total)})`;
  return `${[covered, ...rest.map((kind) => `${lines[kind]} ${kind}`)].join(', ')}.`;
}

export function pathsSentence({ paths }: DiffDocument): string | undefined {
  if (!paths?.total) return undefined;
  const { total, strong, weak } = paths;
  return `Of ${counted(total, 'changed function')}, ${share(strong + weak, total)} have a test, and ${share(strong, total)} have one that checks a value.`;
}

export function gapsOf({ changed_files: files }: DiffDocument): ChangedFile[] {
  const missing = (file: ChangedFile): number => totalOf(file) - file.covered;
  return files.filter((file) => missing(file) > 0).sort((a, b) => missing(b) - missing(a));
}

export function describeGap({ uncovered_lines: lines, unmeasured, stale }: ChangedFile): string {
  if (lines.length > 0) return `no test runs ${listLines(lines, MOST_RANGES)}`;
  return `${counted(unmeasured + stale, 'line')} ${stale > 0 ? 'changed after the report' : 'in no report'}`;
}

export function severityShift({ from_severity: from, to_severity: to }: DiffEntry): string {
  return from === null || from === to ? `${to}` : `${from} → ${to ?? 'gone'}`;
}

export function describeEntry(entry: DiffEntry): string {
  const { metric, from_value: from, to_value: to, lost_lines: lost } = entry;
  const isCoverage = metric === 'coverage_pct';
  const moved = from !== null && to !== null && from !== to;
  const unit = isCoverage || metric === 'skip_ratio' ? '%' : '';
  const notes = [
    isCoverage && moved ? `${from}% → ${to}% covered` : `${to === null ? 'was: ' : ''}${entry.summary}`,
    !isCoverage && moved && `was ${from}${unit}`,
    lost.length > 0 && `no longer run: ${listLines(lost, MOST_RANGES)}`,
    entry.hotspot && 'hotspot',
    entry.accepted && 'accepted',
  ];
  return notes.filter(Boolean).join(' · ');
}

export function describeDeparture({ reason, lines }: Departure): string {
  const how = { deleted: 'deleted', unmeasured: 'in no report now', shrunk: 'fewer to cover' }[reason];
  return `${counted(lines, 'line')} ${how}`;
}

export function diffCaveats(document: DiffDocument): string[] {
  const {
    coverage_observation: seen,
    base_coverage: base,
    untracked_files: untracked,
    changed_lines: lines,
  } = document;
  return [
    ...(seen.enabled ? reportCaveats(seen) : []),
    lines.stale > 0 && 'Some files changed after the report. `heal coverage` measures again.',
    base === null &&
      seen.sources.length > 0 &&
      'The base is unmeasured, so a loss of coverage cannot show. `--base-coverage` takes its report.',
    untracked.length > 0 && `Not counted until \`git add\`: ${someOf(untracked)}.`,
  ].filter((line) => line !== false);
}
