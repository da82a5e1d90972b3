// The nudge's counts, in a form that a few edits and commits can be applied to, without a look at any other file.
import type { Config } from '../config/schema.ts';
import { type QuickSnapshot, commitCount } from '../indexer/snapshot.ts';
import { sumBy } from '../system/collections.ts';
import { type AlarmCounts, alarmsIn, countAlarms } from './alarms.ts';
import { hotspotBar } from './hotspots.ts';
import { type Context, isEnabled, twoDecimals } from './metric.ts';
import { coveragePercent } from './metrics/coverage.ts';
import { testHotspot } from './metrics/test-hotspot.ts';
import { workspaceOf } from './percentiles.ts';

export interface NudgeCounts extends AlarmCounts {
  /** High and critical coverage findings on hotspots. */
  uncoveredHotspots: number;
}

export interface Ledger extends AlarmCounts {
  /** These two have a number for each file of the snapshot, in its order. */
  covered: number[];
  commits: number[];
  /** The positions of the files whose coverage is high or critical. */
  alarming: number[];
  /** The positions of each workspace's files that are not fully covered. */
  gaps: [workspace: string, positions: number[]][];
}

export function ledgerOf(context: Context): Ledger {
  const { config, snapshot } = context;
  const alarms = alarmsIn(context);
  const uncovered = new Set(alarms.filter(({ metric }) => metric === 'coverage_pct').map(({ file }) => file));
  const ledger: Omit<Ledger, 'gaps'> = { ...countAlarms(alarms), covered: [], commits: [], alarming: [] };
  const gaps = new Map(
    ['', ...config.project.workspaces.map(({ path }) => path)].map((path) => [path, [] as number[]]),
  );
  snapshot.files.forEach((file, position) => {
    const covered = file.aside === undefined ? (coveragePercent(file) ?? 100) : 100;
    ledger.covered.push(covered);
    ledger.commits.push(commitCount(snapshot, file));
    if (uncovered.has(file)) ledger.alarming.push(position);
    if (covered < 100) gaps.get(workspaceOf(config, file.path))?.push(position);
  });
  return { ...ledger, gaps: [...gaps] };
}

/** Counts a commit for the files at these positions, or takes it back. A file outside the ledger is at -1. */
export function countCommit({ commits }: Ledger, positions: number[], step: 1 | -1): void {
  for (const position of positions) if (position >= 0) commits[position] = (commits[position] ?? 0) + step;
}

/** `before` and `after` hold the edited files, and `removed` the positions of those that are gone. */
export function applyEdits(
  ledger: Ledger,
  config: Config,
  { before, after, removed }: { before: QuickSnapshot; after: QuickSnapshot; removed: number[] },
): void {
  const countsOf = (snapshot: QuickSnapshot): AlarmCounts => countAlarms(alarmsIn({ config, snapshot }));
  const [was, is] = [countsOf(before), countsOf(after)];
  ledger.critical += is.critical - was.critical;
  ledger.high += is.high - was.high;
  for (const position of removed) if (position >= 0) ledger.commits[position] = 0;
}

export function countsIn(context: Context, ledger: Ledger): NudgeCounts {
  const uncoveredHotspots = isEnabled(testHotspot, context.config) ? countUncoveredHotspots(context, ledger) : 0;
  return { critical: ledger.critical, high: ledger.high, uncoveredHotspots };
}

function countUncoveredHotspots(context: Context, { covered, commits, alarming, gaps }: Ledger): number {
  const scoreAt = (position: number): number =>
    twoDecimals((commits[position] ?? 0) * (100 - (covered[position] ?? 100)));
  const isAlarming = new Set(alarming);
  return sumBy(gaps, ([workspace, positions]) => {
    const changed = positions.filter((position) => commits[position]);
    const scores = changed.map(scoreAt);
    const bar = hotspotBar(context, 'test', workspace, scores);
    return changed.filter((position, at) => (scores[at] ?? 0) >= bar && isAlarming.has(position)).length;
  });
}
