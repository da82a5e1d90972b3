import type { NudgeCounts } from '../findings/ledger.ts';
import type { Shift } from '../findings/shifts.ts';
import type { ReportSummary } from '../indexer/snapshot.ts';
import type { BrokenRun } from '../store/last-run.ts';
import { counted } from '../system/wording.ts';
import type { JustChanged, Named } from '../targets/just-changed.ts';
import { causeInOneLine } from './broken-run.ts';
import { alarmWords, hotspotWords } from './counts.ts';
import { commandFor } from './target-list.ts';
import { printable } from './terminal.ts';

export const INDEXING = 'heal: recorded · indexing in the background · heal status';

const INDENT = ' '.repeat(9);

export interface CommitNews extends JustChanged {
  shifts: Shift[];
}

export interface Nudge extends CommitNews {
  counts: NudgeCounts;
  reports: ReportSummary[];
  broken: BrokenRun[];
}

export function renderNudge(nudge: Nudge, isCoverageOn: boolean): string {
  const { counts, reports, gap, unreached, shifts } = nudge;
  const [broken] = isCoverageOn ? nudge.broken : [];
  const alarms = alarmWords(counts);
  const trouble = isCoverageOn ? (broken ? 'last coverage run was broken' : reportTrouble(reports)) : undefined;
  const parts = alarms ? [alarms, trouble, 'heal status'] : [trouble ?? 'clean'];
  const notes = [
    hotspotWords(counts),
    unreached && aboutFunction(unreached, `no test is known to reach it${nor(unreached.others)}`),
    gap && aboutFunction(gap, `has ${counted(gap.lines, 'untested line')}${gap.stale ? ', as last measured' : ''}`),
    aboutShifts(
      'worse',
      shifts.filter(({ isWorse }) => isWorse),
    ),
    aboutShifts(
      'better',
      shifts.filter(({ isWorse }) => !isWorse),
    ),
    broken && printable(`${broken.problem}: ${causeInOneLine(broken.cause)}`),
  ];
  return [['heal: recorded', ...parts].filter(Boolean).join(' · '), ...notes.filter(Boolean)].join(`\n${INDENT}· `);
}

function aboutFunction(fn: Named, news: string): string {
  return `${printable(`${fn.name} ${fn.isNew ? 'is new' : 'changed'} and ${news}`)} · ${commandFor('tests', fn)}`;
}

function nor(others: string[]): string {
  if (others.length === 0) return '';
  return `, nor ${others.length === 1 ? others[0] : `${others.length} more in its file`}`;
}

function aboutShifts(direction: string, [first, ...rest]: Shift[]): string | undefined {
  return (
    first && printable(`${direction}: ${describeShift(first)}${rest.length > 0 ? ` · and ${rest.length} more` : ''}`)
  );
}

function describeShift(shift: Shift): string {
  const way = shift.isWorse ? 'up' : 'down';
  switch (shift.metric) {
    case 'skip_ratio':
      return `${counted(shift.tests, `${shift.isWorse ? 'more' : 'fewer'} skipped test`)} in ${shift.file}`;
    case 'ccn':
      if (shift.is === undefined) return `${shift.symbol}, of complexity ${shift.was}, is gone`;
      return `${shift.symbol} has complexity ${shift.is}${shift.was === undefined ? '' : `, ${way} from ${shift.was}`}`;
    case 'coverage_pct':
      return `${shift.file} is ${shift.is}% covered, from ${shift.was}% in the report before`;
  }
}

/** A project is never called clean on the strength of a report that says nothing about it. */
function reportTrouble(reports: ReportSummary[]): string | undefined {
  if (reports.length === 0) return 'no coverage report';
  if (reports.some(({ error }) => error !== undefined)) return 'unreadable coverage report';
  return reports.every(({ matched }) => matched === 0) ? 'coverage report matches no file' : undefined;
}
