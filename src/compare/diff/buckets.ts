// In: the findings of both sides. Out: what became of each.
import { type Finding, isAtLeast } from '../../findings/finding.ts';
import { coveragePercent } from '../../findings/metrics/coverage.ts';
import type { IndexedFile } from '../../indexer/snapshot.ts';
import type { Buckets, DiffEntry } from './document.ts';
import type { Sides } from './sides.ts';

type Trend = 'worse' | 'better' | 'same';

/** `lost` has an entry for each file whose coverage can be compared. */
export function sortIntoBuckets(
  sides: Sides,
  before: Finding[],
  after: Finding[],
  lost: Map<string, number[]>,
): Buckets {
  const buckets: Buckets = {
    resolved: [],
    regressed: [],
    improved: [],
    new_findings: [],
    unchanged: [],
    uncompared: [],
  };
  const [earlier, later] = [before, after].map((findings) => new Map(findings.map((one) => [one.id, one])));
  for (const finding of [...after, ...before.filter(({ id }) => !later?.has(id))]) {
    const entry = entryOf(finding, earlier?.get(finding.id), later?.get(finding.id));
    const bucket = finding.metric === 'coverage_pct' ? placeCoverage(entry, sides, lost) : place(entry, trendOf(entry));
    if (bucket) buckets[bucket].push(entry);
  }
  return buckets;
}

function entryOf(
  { id, metric, location, hotspot, accepted, summary }: Finding,
  from?: Finding,
  to?: Finding,
): DiffEntry {
  return {
    finding_id: id,
    metric,
    file: location.file,
    location,
    from_severity: from?.severity ?? null,
    to_severity: to?.severity ?? null,
    from_value: from?.value ?? null,
    to_value: to?.value ?? null,
    hotspot,
    accepted,
    lost_lines: [],
    summary,
  };
}

/** What is ok on both sides is in no bucket. */
function place({ from_severity: from, to_severity: to }: DiffEntry, trend: Trend): keyof Buckets | undefined {
  const [was, is] = [from ?? 'ok', to ?? 'ok'];
  if (is === 'ok') return was === 'ok' ? undefined : trend === 'better' ? 'resolved' : 'unchanged';
  if (from === null) return 'new_findings';
  if (trend === 'worse' || !isAtLeast(was, is)) return 'regressed';
  return trend === 'better' ? 'improved' : 'unchanged';
}

function trendOf({ metric, from_value: from, to_value: to, from_severity, to_severity }: DiffEntry): Trend {
  if (from === null || to === null) return to === null ? 'better' : 'worse';
  if (from_severity !== to_severity) return isAtLeast(to_severity ?? 'ok', from_severity ?? 'ok') ? 'worse' : 'better';
  // These count commits, and so move with every commit to their file, good or bad.
  if (metric.startsWith('change_coupling') || from === to) return 'same';
  return to > from ? 'worse' : 'better';
}

/** Also completes the entry with what only coverage has. */
function placeCoverage(
  entry: DiffEntry,
  { base, today }: Sides,
  lost: Map<string, number[]>,
): keyof Buckets | undefined {
  const [was, is] = [base.fileAt(entry.file), today.fileAt(entry.file)];
  // A file that left the measured set is listed as that.
  if (!is || coveragePercent(is) === undefined) return undefined;
  if (!was) return place(entry, 'worse');
  const lostLines = lost.get(entry.file);
  if (!lostLines) return (entry.to_severity ?? 'ok') === 'ok' ? undefined : 'uncompared';
  entry.from_value = coveragePercent(was) ?? null;
  entry.to_value = coveragePercent(is) ?? null;
  entry.lost_lines = lostLines;
  const trend = coverageTrend(was, is);
  const bucket = place(entry, trend);
  return lostLines.length > 0 && trend !== 'better' && bucket !== 'new_findings' ? 'regressed' : bucket;
}

/** Deleting code moves the share too, so a gain is judged on the larger denominator, and a loss needs a new gap. */
function coverageTrend({ coverage: before }: IndexedFile, { coverage: after }: IndexedFile): Trend {
  if (!before || !after) return 'same';
  const share = before.lines_hit / before.lines_found;
  if (after.lines_hit / Math.max(before.lines_found, after.lines_found) > share) return 'better';
  const hasMoreGaps = after.lines_found - after.lines_hit > before.lines_found - before.lines_hit;
  return hasMoreGaps && after.lines_hit / after.lines_found < share ? 'worse' : 'same';
}
