// In: a snapshot and the settings. Out: every finding, in queue order.
import type { Project } from '../config/project.ts';
import { type Snapshot, isStale } from '../indexer/snapshot.ts';
import { type Claim, findingId } from '../store/marks.ts';
import { FAMILIES, type Family, type Finding } from './finding.ts';
import { findHotspots } from './hotspots.ts';
import { marksById } from './marks.ts';
import { type Context, isEnabled } from './metric.ts';
import { METRICS } from './metrics.ts';
import { workspaceOf } from './percentiles.ts';
import { enqueue, tierOf } from './queue.ts';

export function assess({ config }: Project, snapshot: Snapshot): Finding[] {
  return enqueue(FAMILIES.flatMap((family) => findingsOf({ config, snapshot }, family)));
}

function findingsOf(context: Context<Snapshot>, family: Family): Finding[] {
  const { config, snapshot } = context;
  const { scores, hot } = findHotspots(context, family);
  const scoreOf = new Map(scores.map(({ file, value }) => [file, value]));
  const acceptances = marksById(context, snapshot.acceptances);
  const claims = marksById(context, snapshot.claims);
  return METRICS.filter((metric) => metric.family === family && isEnabled(metric, config)).flatMap((metric) => {
    const measurements = metric.measure(context);
    const grade = metric.grader?.(context, measurements);
    return measurements.map((measurement): Finding => {
      const { file, value, line, symbol, partners } = measurement;
      const id = findingId({ metric: metric.name, file: file.path, symbol });
      const acceptance = acceptances.size > 0 ? acceptances.get(id) : undefined;
      const claim = claims.size > 0 ? claims.get(id) : undefined;
      const standing = {
        severity: (file.aside === undefined && grade?.(measurement)) || 'ok',
        hotspot: hot.has(file),
        accepted: acceptance !== undefined,
      };
      const stale = metric.fromReports === true && isStale(file);
      return {
        id,
        metric: metric.name,
        family,
        severity: standing.severity,
        value,
        hotspot: standing.hotspot,
        hotspot_score: scoreOf.get(file) ?? 0,
        is_test_file: file.role === 'test',
        accepted: standing.accepted,
        accepted_reason: acceptance?.reason,
        set_aside: file.aside,
        stale,
        claimed_fix: claim?.commit_sha,
        regressed: standing.severity !== 'ok' && !stale && wasMeasuredSince(claim, metric.fromReports, snapshot),
        workspace: workspaceOf(config, file.path) || undefined,
        drain_tier: tierOf(standing, config),
        drain_rank: undefined,
        location: { file: file.path, line, symbol },
        locations: partners?.map((partner) => ({ file: partner })) ?? [],
        summary: metric.summary(measurement, context),
        fix_hint: metric.fixHint,
      };
    });
  });
}

function wasMeasuredSince(claim: Claim | undefined, fromReports: true | undefined, { reports }: Snapshot): boolean {
  return claim !== undefined && (!fromReports || claim.reports !== reports.signature);
}
