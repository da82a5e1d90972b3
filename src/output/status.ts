import { FAMILIES, type Family, type Finding, type Severity, TIERS, countSeverities } from '../findings/finding.ts';
import { type Provenance, windowOf } from '../indexer/provenance.ts';
import { counted, share } from '../system/wording.ts';
import type { TargetJson } from '../targets/target.ts';
import { alarmWords, hotspotWords } from './counts.ts';
import { cautions, indented, joinBlocks } from './layout.ts';
import { caveats, describeSources } from './provenance.ts';
import { alignRows } from './table.ts';
import { commandFor, renderTargetList } from './target-list.ts';
import { type Palette, printable } from './terminal.ts';

/**
 * What `heal status --json` prints.
 * @document status
 */
export interface StatusDocument extends Provenance {
  version: 1;
  /** Whether `git status` lists nothing. */
  worktree_clean: boolean;
  /** Accepted findings are left out. */
  severity_counts: Record<Severity, number>;
  /** The first few of `heal targets`. Empty when a flag picks out a metric, a severity or the code family. */
  targets: TargetJson[];
  /** Each family's queue and then its other findings, the test family first. */
  findings: Finding[];
}

export interface StatusView {
  provenance: Provenance;
  targets: TargetJson[];
  findings: Finding[];
  /** Over the measured source files. */
  lines: { found: number; hit: number };
  commitsOf(path: string): number;
  /** How many findings of each family to list. */
  top: number;
  /** Whether findings outside the queue are listed too. */
  showsSettled: boolean;
  /** Whether the queue is cut down by a flag. */
  filtered: boolean;
}

export const HEADINGS: Record<Family, string> = { test: 'Tests', code: 'Code' };

export function renderStatus(view: StatusView, palette: Palette): string {
  const families = FAMILIES.map((family) => renderFamily(family, view, palette));
  const nothing = view.filtered ? 'No finding matches.' : 'No finding needs attention.';
  const notes = cautions(caveats(view.provenance), palette);
  const blocks = [
    [palette.dim(overview(view)), ...nudgeCounts(view)],
    renderNext(view.targets, palette),
    ...(families.flat().length > 0 ? families : [[nothing]]),
    notes,
  ];
  return joinBlocks(blocks);
}

export function overview({ provenance, lines }: StatusView): string {
  const { history, coverage_observation: seen } = provenance;
  const window = `${counted(history.commits, 'commit')} in ${windowOf(provenance)}`;
  if (lines.found === 0) return window;
  return `${window} · ${share(lines.hit, lines.found)} of ${counted(lines.found, 'line')} covered (${describeSources(seen.sources)})`;
}

function nudgeCounts({ findings }: StatusView): string[] {
  const uncovered = countSeverities(findings.filter(({ metric, hotspot }) => metric === 'coverage_pct' && hotspot));
  const counts = { ...countSeverities(findings), uncoveredHotspots: uncovered.critical + uncovered.high };
  const line = [alarmWords(counts), hotspotWords(counts)].filter(Boolean).join(' · ');
  return line ? [line] : [];
}

const REASONS_SHOWN = 2;

function renderNext(targets: TargetJson[], palette: Palette): string[] {
  if (!targets[0]) return [];
  const advice = `${palette.cyan(commandFor('tests', targets[0]))} writes the first one's tests; ${palette.cyan('heal targets')} lists more`;
  return [palette.bold('Test next'), ...indented([...renderTargetList(targets, palette, REASONS_SHOWN), advice])];
}

export function listedIn(family: Family, { findings, showsSettled }: StatusView): Finding[] {
  return findings.filter((finding) => finding.family === family && (showsSettled || finding.drain_tier));
}

export function tierCounts(family: Family, { findings }: StatusView): string {
  const own = findings.filter((finding) => finding.family === family);
  const tiers = TIERS.map((tier) => [own.filter((finding) => finding.drain_tier === tier).length, tier] as const);
  return [...tiers, [own.filter(({ accepted }) => accepted).length, 'accepted'] as const]
    .filter(([count]) => count > 0)
    .map(([count, word]) => `${count} ${word}`)
    .join(' · ');
}

function renderFamily(family: Family, view: StatusView, palette: Palette): string[] {
  const listed = listedIn(family, view);
  if (listed.length === 0) return [];
  const paints: Record<string, (text: string) => string> = { must: palette.red, should: palette.yellow };
  const rows = alignRows(
    listed.slice(0, view.top).map((finding) => findingRow(finding, view)),
    [{ paint: (tier) => (paints[tier] ?? palette.dim)(tier) }, { paint: palette.dim }],
  );
  const hidden = listed.length - rows.length;
  return [
    `${palette.bold(HEADINGS[family])}  ${tierCounts(family, view)}`.trimEnd(),
    ...indented(rows),
    ...(hidden > 0 ? [palette.dim(`  and ${hidden} more: heal status --all`)] : []),
  ];
}

export function findingRow(finding: Finding, view: StatusView): string[] {
  const { file, line } = finding.location;
  const notes = [
    finding.summary,
    finding.hotspot && (view.commitsOf(file) > 1 ? `hotspot, ${view.commitsOf(file)} commits` : 'changed once'),
    finding.stale && 'stale',
    finding.regressed && `regressed since the fix in ${finding.claimed_fix?.slice(0, 7)}`,
    finding.accepted_reason,
  ];
  const standing = finding.drain_tier ?? (finding.accepted ? 'accepted' : '');
  return [standing, finding.severity, line ? `${file}:${line}` : file, notes.filter(Boolean).join(' · ')].map(
    printable,
  );
}
