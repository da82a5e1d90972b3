import type { MetricName } from '../config/schema.ts';
import { FEWEST_SAMPLES } from '../findings/percentiles.ts';
import type { Calibration, Thresholds } from '../store/thresholds.ts';
import { headedRows } from './table.ts';
import { type Palette, printable } from './terminal.ts';

/**
 * What `heal calibrate --json` prints. `coverage_pct` holds the percentiles of the uncovered share.
 * @document calibrate
 */
export interface CalibrateDocument extends Thresholds {
  version: 1;
  path: string;
  /** The metrics that this run froze. The file is written only if there is one. */
  updated: MetricName[];
}

export function renderCalibration({ path, updated, metrics, workspaces }: CalibrateDocument, palette: Palette): string {
  const rows = [
    rowsOf(metrics, ''),
    ...Object.entries(workspaces).map(([name, own]) => rowsOf(own, `${printable(name)}: `)),
  ].flat();
  if (rows.length === 0) return 'There is nothing to calibrate yet: no function, skip or coverage was found.';
  const heading = ['Metric', 'p50', 'p75', 'p90', 'p95', 'Samples'];
  const outcome =
    updated.length > 0
      ? `Wrote ${path}. Commit it, so that everyone gets the same severities.`
      : `${path} is unchanged. --force renews it.`;
  return [...headedRows(heading, rows, (at) => at > 0, palette.bold), '', outcome].join('\n');
}

function rowsOf(calibration: Calibration, prefix: string): string[][] {
  return Object.entries(calibration).map(([name, { p50, p75, p90, p95, samples }]) => [
    printable(`${prefix}${name === 'coverage_pct' ? 'coverage_pct (uncovered)' : name}`),
    ...[p50, p75, p90, p95].map((value) => `${Number(value.toFixed(1))}`),
    `${samples}`,
    samples < FEWEST_SAMPLES ? 'too few to be used' : '',
  ]);
}
