// The nudge's tally in a form that a few edits and commits can be applied to, without a look at any other file.
import type { Config } from '../config/schema.ts';
import { type QuickSnapshot, commitCount } from '../indexer/snapshot.ts';
import { hotspotBar } from './hotspots.ts';
import { type Context, isEnabled, twoDecimals } from './metric.ts';
import { coveragePercent } from './metrics/coverage.ts';
import { testHotspot } from './metrics/test-hotspot.ts';
import { workspaceOf } from './percentiles.ts';
import { type Tally, alarmsIn, countAlarms } from './tally.ts';

export interface Ledger extends Pick<Tally, 'critical' | 'high'> {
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
    const covered = coveragePercent(file) ?? 100;
    ledger.covered.push(covered);
    ledger.commits.push(commitCount(snapshot, file));
    if (uncovered.has(file)) ledger.alarming.push(position);
    if (covered < 100) gaps.get(workspaceOf(config, file.path))?.push(position);
  });
  return { ...ledger, gaps: [...gaps] };
}

/** `before` and `after` hold the edited files. The ledger's `commits` must already be today's. */
export function tallyAfter(config: Config, ledger: Ledger, before: QuickSnapshot, after: QuickSnapshot): Tally {
  const context = { config, snapshot: after };
  const [was, is] = [countAlarms(alarmsIn({ config, snapshot: before })), countAlarms(alarmsIn(context))];
  return {
    critical: ledger.critical - was.critical + is.critical,
    high: ledger.high - was.high + is.high,
    uncoveredHotspots: isEnabled(testHotspot, config) ? countUncoveredHotspots(context, ledger) : 0,
  };
}

function countUncoveredHotspots(context: Context, { covered, commits, alarming, gaps }: Ledger): number {
  const scoreAt = (position: number): number =>
    twoDecimals((commits[position] ?? 0) * (100 - (covered[position] ?? 100)));
  const isAlarming = new Set(alarming);
  return gaps.reduce((sum, [workspace, positions]) => {
    const changed = positions.filter((position) => commits[position]);
    const scores = changed.map(scoreAt);
    const bar = hotspotBar(context, 'test', workspace, scores);
    return sum + changed.filter((position, at) => (scores[at] ?? 0) >= bar && isAlarming.has(position)).length;
  }, 0);
}
