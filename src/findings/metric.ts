import type { Config, MetricName } from '../config/schema.ts';
import type { IndexedFile, QuickSnapshot } from '../indexer/snapshot.ts';
import type { Family, Severity } from './finding.ts';

export interface Context<Facts extends QuickSnapshot = QuickSnapshot> {
  config: Config;
  snapshot: Facts;
}

export interface Measurement {
  file: IndexedFile;
  value: number;
  line?: number;
  symbol?: string;
  /** The other files that it is about. */
  partners?: string[];
}

/** One number that calibration counts. */
export interface MetricSample {
  file: IndexedFile;
  value: number;
}

export interface Metric<Facts extends QuickSnapshot = QuickSnapshot> {
  name: MetricName;
  /** What a finding of it is, in a few words. */
  title: string;
  family: Family;
  /** Whether it is read from coverage reports, and so can be stale. */
  fromReports?: true;
  measure(context: Context<Facts>): Measurement[];
  /** Gives the function that grades this run's measurements. Without one, all are ok. */
  grader?(context: Context<Facts>, measurements: Measurement[]): (measurement: Measurement) => Severity;
  /** What `heal calibrate` takes the percentiles of. */
  samples?(context: Context<Facts>): MetricSample[] | Promise<MetricSample[]>;
  summary(measurement: Measurement, context: Context<Facts>): string;
  fixHint: string;
}

export function isEnabled({ name, family }: Pick<Metric, 'name' | 'family'>, { metrics, features }: Config): boolean {
  return !metrics.disabled.includes(name) && (family === 'code' || features.test.enabled);
}

/** Percentages and scores are compared as they are shown. */
export function twoDecimals(value: number): number {
  return Math.round(value * 100) / 100;
}
