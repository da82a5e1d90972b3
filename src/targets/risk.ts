// The history score: how many of the coming fixes a function is expected to draw, up to a constant factor.
// `heal backtest` judges exactly this, and docs/targets.md explains it.
import type { LoggedCommit } from '../history/commit-log.ts';
import { DAY } from '../history/read-log.ts';

/** How far back the score looks. */
export const HORIZON_DAYS = 730;

export interface Exposure {
  lines: number;
  heat: number;
}

/** Recent and narrow commits count most. */
export function heatOf(changes: LoggedCommit[], now: number): number {
  return changes.reduce(
    (sum, { time, changed }) => sum + 0.5 ** (Math.max(0, now - time) / DAY / 365) / Math.sqrt(changed.length),
    0,
  );
}

export function riskOf(own: Exposure & { ccn: number }, file: Exposure): number {
  return (
    own.lines ** 0.7 * own.ccn ** 0.25 * (own.heat + 0.3) ** 0.3 * ((file.heat + 2) ** 0.75 / (file.lines + 50) ** 0.5)
  );
}

/** About the size of a function that is worth a test. */
const TYPICAL_LINES = 40;

/** For a file whose functions are not known: the risk of a typical one in it. */
export function riskOfFile(lines: number, heat: number): number {
  const own = Math.min(lines, TYPICAL_LINES);
  return riskOf({ lines: own, ccn: 1 + own / 8, heat: (heat * own) / Math.max(1, lines) }, { lines, heat });
}
