// The nudge's numbers. They equal those of `heal status`, without building a finding for each.
import type { Project } from '../config/project.ts';
import type { QuickSnapshot } from '../indexer/snapshot.ts';
import { findingId } from '../store/marks.ts';
import { findHotspots } from './hotspots.ts';
import { marksById } from './marks.ts';
import { isEnabled } from './metric.ts';
import { ALARMING_METRICS } from './metrics.ts';

export interface Tally {
  critical: number;
  high: number;
  /** High and critical coverage findings on hotspots. */
  uncoveredHotspots: number;
}

export function tally({ config }: Project, snapshot: QuickSnapshot): Tally {
  const context = { config, snapshot };
  const counts = { critical: 0, high: 0, uncoveredHotspots: 0 };
  const accepted = marksById(context, snapshot.acceptances);
  const { hot } = findHotspots(context, 'test');
  for (const metric of ALARMING_METRICS.filter((candidate) => isEnabled(candidate, config))) {
    const measurements = metric.measure(context);
    const grade = metric.grader?.(context, measurements);
    measurements.forEach((measurement) => {
      const { file, symbol } = measurement;
      const severity = grade?.(measurement);
      if (severity !== 'critical' && severity !== 'high') return;
      if (accepted.size > 0 && accepted.has(findingId({ metric: metric.name, file: file.path, symbol }))) return;
      counts[severity]++;
      if (metric.name === 'coverage_pct' && hot.has(file)) counts.uncoveredHotspots++;
    });
  }
  return counts;
}
