// Within a family: tier, then severity, then hotspot score, then path.
import type { Config } from '../config/schema.ts';
import { compareText } from '../system/paths.ts';
import { FAMILIES, type Finding, SEVERITIES, TIERS, type Tier } from './finding.ts';

export function tierOf(
  { severity, hotspot, accepted }: Pick<Finding, 'severity' | 'hotspot' | 'accepted'>,
  { policy }: Config,
): Tier | undefined {
  if (severity === 'ok' || accepted) return undefined;
  const matches = (rule: string): boolean => rule === severity || (hotspot && rule === `${severity}:hotspot`);
  if (policy.drain.must.some(matches)) return 'must';
  return policy.drain.should.some(matches) ? 'should' : 'advisory';
}

/** Sorts the findings, each family's queue before the rest of it, and numbers the queues. */
export function enqueue(findings: Finding[]): Finding[] {
  const classes: Finding[][] = [];
  for (const finding of findings) (classes[classOf(finding)] ??= []).push(finding);
  const sorted = classes.flatMap((members) => members.sort(withinClass));
  const ranks = { test: 0, code: 0 };
  for (const finding of sorted) if (finding.drain_tier) finding.drain_rank = ++ranks[finding.family];
  return sorted;
}

function classOf({ family, drain_tier, severity }: Finding): number {
  const tier = drain_tier ? TIERS.indexOf(drain_tier) : TIERS.length;
  return (FAMILIES.indexOf(family) * (TIERS.length + 1) + tier) * SEVERITIES.length + SEVERITIES.indexOf(severity);
}

/** Ties keep the order of the metrics' table, and of functions in their file. */
function withinClass(a: Finding, b: Finding): number {
  return b.hotspot_score - a.hotspot_score || compareText(a.location.file, b.location.file);
}
