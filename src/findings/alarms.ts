// The findings that the nudge counts. They equal those of `heal status`, without a finding being built for each.
import type { MetricName } from '../config/schema.ts';
import type { IndexedFile } from '../indexer/snapshot.ts';
import { findingId } from '../store/marks.ts';
import { marksById } from './marks.ts';
import { type Context, isEnabled } from './metric.ts';
import { ALARMING_METRICS } from './metrics.ts';

export interface AlarmCounts {
  critical: number;
  high: number;
}

export interface Alarm {
  metric: MetricName;
  file: IndexedFile;
  symbol: string | undefined;
  severity: 'critical' | 'high';
}

/** The high and critical findings that nobody accepted. Each depends on its own file alone. */
export function alarmsIn(context: Context, metrics = ALARMING_METRICS): Alarm[] {
  const accepted = marksById(context, context.snapshot.acceptances);
  const alarms: Alarm[] = [];
  for (const metric of metrics.filter((candidate) => isEnabled(candidate, context.config))) {
    const measurements = metric.measure(context);
    const grade = metric.grader?.(context, measurements);
    measurements.forEach((measurement) => {
      const { file, symbol } = measurement;
      const severity = grade?.(measurement);
      if ((severity !== 'critical' && severity !== 'high') || file.aside !== undefined) return;
      if (accepted.size > 0 && accepted.has(findingId({ metric: metric.name, file: file.path, symbol }))) return;
      alarms.push({ metric: metric.name, file, symbol, severity });
    });
  }
  return alarms;
}

export function countAlarms(alarms: Alarm[]): AlarmCounts {
  const critical = alarms.filter(({ severity }) => severity === 'critical').length;
  return { critical, high: alarms.length - critical };
}
