import type { MetricName } from '../config/schema.ts';
import { isWithin } from '../system/paths.ts';
import { type Family, type Finding, type Severity, isAtLeast } from './finding.ts';

export interface Filter {
  /** A file or folder. */
  path?: string;
  metric?: MetricName;
  /** This severity and worse. */
  severity?: Severity;
  feature?: Family;
  workspace?: string;
}

export function passes(finding: Finding, { path, metric, severity, feature, workspace }: Filter): boolean {
  return (
    (path === undefined || [finding.location, ...finding.locations].some(({ file }) => isWithin(path, file))) &&
    (metric === undefined || finding.metric === metric) &&
    (severity === undefined || isAtLeast(finding.severity, severity)) &&
    (feature === undefined || finding.family === feature) &&
    (workspace === undefined || (finding.workspace ?? '') === workspace)
  );
}

export const FAIL_LEVELS = ['must', 'should', 'critical', 'high'] as const;
export type FailLevel = (typeof FAIL_LEVELS)[number];

export function countFailing(findings: Finding[], level: FailLevel | undefined): number {
  return level ? findings.filter((finding) => reaches(finding, level)).length : 0;
}

/** Whether an open finding is at the level or above it. */
export function reaches({ drain_tier: tier, severity }: Finding, level: FailLevel): boolean {
  if (tier === undefined) return false;
  return level === 'must' || level === 'should' ? tier === 'must' || tier === level : isAtLeast(severity, level);
}
