// In: a value, a metric's floors and percentiles. Out: a severity.
import type { IndexedFile } from '../indexer/snapshot.ts';
import type { Percentiles } from '../store/thresholds.ts';
import type { Severity } from './finding.ts';
import type { Context } from './metric.ts';
import { calibrated, perWorkspace } from './percentiles.ts';

export type Steps = Omit<Percentiles, 'samples'>;

interface Floors {
  floor_ok: number;
  floor_critical: number;
}

export function ladderGrader(
  context: Context,
  metric: 'coverage_pct' | 'skip_ratio' | 'ccn',
  defaults: Steps,
): (file: IndexedFile, value: number) => Severity {
  const floors = context.config.metrics[metric];
  const stepsOf = perWorkspace(context.config, (workspace) => {
    const frozen = calibrated(context, metric, workspace);
    return frozen && hasSpread(frozen, floors) ? frozen : defaults;
  });
  return (file, value) => climb(value, floors, stepsOf(file));
}

/** In a uniform codebase the percentiles lie so close together that a trifle would decide between ok and critical. */
function hasSpread({ p50, p95 }: Steps, floors: Floors): boolean {
  return p95 - p50 >= (floors.floor_critical - floors.floor_ok) / 2;
}

function climb(value: number, floors: Floors, steps: Steps): Severity {
  if (value >= floors.floor_critical) return 'critical';
  if (value < floors.floor_ok) return 'ok';
  if (value >= steps.p95) return 'critical';
  if (value >= steps.p90) return 'high';
  return value >= steps.p75 ? 'medium' : 'ok';
}
