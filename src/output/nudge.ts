import type { NudgeCounts } from '../findings/ledger.ts';
import type { ReportSummary } from '../indexer/snapshot.ts';
import type { BrokenRun } from '../store/last-run.ts';
import { counted } from '../system/wording.ts';
import type { ChangedGap } from '../targets/just-changed.ts';
import { causeInOneLine } from './broken-run.ts';
import { commandFor } from './target-list.ts';
import { printable } from './terminal.ts';

export const INDEXING = 'heal: recorded · indexing in the background · heal status';

const INDENT = ' '.repeat(9);

export interface Nudge {
  counts: NudgeCounts;
  reports: ReportSummary[];
  broken: BrokenRun[];
  changedGap: ChangedGap | undefined;
}

export function renderNudge(nudge: Nudge, isCoverageOn: boolean): string {
  const {
    counts: { critical, high, uncoveredHotspots },
    reports,
    broken: [broken],
    changedGap: changed,
  } = nudge;
  const counts = [critical > 0 && `${critical} critical`, high > 0 && `${high} high`].filter(Boolean).join(', ');
  const trouble = isCoverageOn ? (broken ? 'last coverage run was broken' : reportTrouble(reports)) : undefined;
  const parts = counts ? [counts, trouble, 'heal status'] : [trouble ?? 'clean'];
  const lines = [['heal: recorded', ...parts].filter(Boolean).join(' · ')];
  if (uncoveredHotspots > 0) lines.push(`${INDENT}· ${uncoveredHotspots} uncovered hotspot`);
  if (changed) {
    const gap = `${printable(changed.symbol)} changed and has ${counted(changed.lines, 'untested line')}`;
    lines.push(`${INDENT}· ${gap} · ${commandFor('tests', changed)}`);
  }
  if (isCoverageOn && broken)
    lines.push(`${INDENT}· ${printable(`${broken.problem}: ${causeInOneLine(broken.cause)}`)}`);
  return lines.join('\n');
}

/** A project is never called clean on the strength of a report that says nothing about it. */
function reportTrouble(reports: ReportSummary[]): string | undefined {
  if (reports.length === 0) return 'no coverage report';
  if (reports.some(({ error }) => error !== undefined)) return 'unreadable coverage report';
  return reports.every(({ matched }) => matched === 0) ? 'coverage report matches no file' : undefined;
}
