import type { MetricName } from '../config/schema.ts';

/** Worst first. */
export const SEVERITIES = ['critical', 'high', 'medium', 'ok'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Most urgent first. */
export const TIERS = ['must', 'should', 'advisory'] as const;
export type Tier = (typeof TIERS)[number];

/** In the order that they are shown. */
export const FAMILIES = ['test', 'code'] as const;
export type Family = (typeof FAMILIES)[number];

export interface Location {
  file: string;
  line?: number;
  /** A function, or the other file of a pair. */
  symbol?: string;
}

export interface Finding {
  /** `<metric>:<file>:<symbol or *>`. It never depends on the value. */
  id: string;
  metric: MetricName;
  family: Family;
  severity: Severity;
  value: number;
  /** Whether its file is a hotspot of its family. */
  hotspot: boolean;
  hotspot_score: number;
  is_test_file: boolean;
  accepted: boolean;
  accepted_reason?: string;
  /** Why its file is not the product. Such a finding is always ok. */
  set_aside?: string;
  /** Its file changed after the coverage report was made. */
  stale: boolean;
  /** The commit that `heal mark fix` named. */
  claimed_fix?: string;
  /** It was claimed as fixed, and has been measured above ok since. */
  regressed: boolean;
  /** The workspace that it is calibrated against, if any. */
  workspace?: string;
  /** Absent when it is ok or accepted. */
  drain_tier?: Tier;
  /** Its place in its family's queue, from 1. Absent when it is ok or accepted. */
  drain_rank?: number;
  location: Location;
  locations: Location[];
  summary: string;
  fix_hint: string;
}

export function isAtLeast(severity: Severity, floor: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(floor);
}

/** Accepted findings are left out. */
export function countSeverities(findings: Finding[]): Record<Severity, number> {
  const counts = { critical: 0, high: 0, medium: 0, ok: 0 };
  for (const { severity, accepted } of findings) if (!accepted) counts[severity]++;
  return counts;
}
