// In: a snapshot and the percentiles frozen so far. Out: the percentiles to freeze now.
import type { Project } from '../config/project.ts';
import type { MetricName } from '../config/schema.ts';
import type { Snapshot } from '../indexer/snapshot.ts';
import type { Calibration, Thresholds } from '../store/thresholds.ts';
import { isEnabled } from './metric.ts';
import { METRICS } from './metrics.ts';
import { FEWEST_SAMPLES, calibrated, percentilesOf, valuesIn } from './percentiles.ts';

export interface Recalibration {
  thresholds: Thresholds;
  /** The metrics whose percentiles changed. */
  updated: MetricName[];
  /** Those among them that now have enough samples to be used. */
  usable: MetricName[];
}

/** Unless forced, it keeps what is frozen. A metric with nothing to measure today keeps its percentiles either way. */
export async function calibrate({ config }: Project, snapshot: Snapshot, force: boolean): Promise<Recalibration> {
  const context = { config, snapshot };
  const thresholds = structuredClone(snapshot.thresholds);
  const calibrationOf = (workspace: string): Calibration =>
    workspace === '' ? thresholds.metrics : (thresholds.workspaces[workspace] ??= {});
  const workspaces = ['', ...config.project.workspaces.map(({ path }) => path)];
  const [updated, usable] = [new Set<MetricName>(), new Set<MetricName>()];
  for (const metric of METRICS.filter((candidate) => isEnabled(candidate, config))) {
    const open = workspaces.filter((workspace) => force || !calibrated(context, metric.name, workspace));
    const samples = open.length > 0 ? ((await metric.samples?.(context)) ?? []) : [];
    for (const workspace of open) {
      const percentiles = percentilesOf(valuesIn(config, workspace, samples));
      if (!percentiles || JSON.stringify(percentiles) === JSON.stringify(calibrationOf(workspace)[metric.name]))
        continue;
      calibrationOf(workspace)[metric.name] = percentiles;
      updated.add(metric.name);
      if (percentiles.samples >= FEWEST_SAMPLES) usable.add(metric.name);
    }
  }
  return { thresholds, updated: [...updated], usable: [...usable] };
}
