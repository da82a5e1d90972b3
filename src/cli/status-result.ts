// All of `heal status` that is not needed while the last answer still holds.
import type { Project } from '../config/project.ts';
import { assess } from '../findings/assess.ts';
import { type FailLevel, type Filter, passes, reaches } from '../findings/filter.ts';
import { type Finding, countSeverities } from '../findings/finding.ts';
import { provenanceOf } from '../indexer/provenance.ts';
import { type Bookmark, type Snapshot, totalsOfSources } from '../indexer/snapshot.ts';
import { FORMATS, type FormatName } from '../output/formats/table.ts';
import type { StatusDocument, StatusView } from '../output/status.ts';
import type { Palette } from '../output/terminal.ts';
import { leadingTargets } from '../targets/leading.ts';
import type { Target } from '../targets/target.ts';
import { snapshotOf } from './flags.ts';

export interface StatusFlags extends Filter {
  all?: boolean;
  top?: number;
  refresh?: boolean;
  failOn?: FailLevel;
  format: FormatName;
  json?: boolean;
}

export interface StatusResult {
  /** `failing` counts the findings that reach --fail-on. */
  answer: { text: string; failing: number };
  bookmark: Bookmark | undefined;
}

const LEADING_TARGETS = 3;

export async function statusResult(project: Project, flags: StatusFlags, palette: Palette): Promise<StatusResult> {
  const snapshot = await snapshotOf(project, flags);
  const assessed = assess(project, snapshot);
  const findings = assessed.filter((finding) => passes(finding, flags));
  const wanted = { top: flags.top ?? LEADING_TARGETS, scope: flags.path ?? flags.workspace ?? '' };
  const isAboutFindings = flags.metric || flags.severity || flags.feature === 'code';
  const targets = isAboutFindings ? [] : await leadingTargets(project, snapshot, assessed, wanted);
  const text =
    flags.format === 'json'
      ? JSON.stringify(await toDocument(project, snapshot, targets, findings), null, 2)
      : (await FORMATS[flags.format](project.repository.root)).status(
          toView(project, snapshot, targets, findings, flags),
          palette,
        );
  const { failOn } = flags;
  const failing = failOn ? findings.filter((finding) => reaches(finding, failOn)).length : 0;
  return { answer: { text, failing }, bookmark: snapshot.origin?.bookmark };
}

async function toDocument(
  project: Project,
  snapshot: Snapshot,
  targets: Target[],
  findings: Finding[],
): Promise<StatusDocument> {
  return {
    version: 1,
    ...provenanceOf(project, snapshot),
    worktree_clean: await snapshot.reader.isClean(),
    severity_counts: countSeverities(findings),
    targets,
    findings,
  };
}

function toView(
  project: Project,
  snapshot: Snapshot,
  targets: Target[],
  findings: Finding[],
  flags: StatusFlags,
): StatusView {
  const { lines_found: found = 0, lines_hit: hit = 0 } = totalsOfSources(snapshot) ?? {};
  return {
    provenance: provenanceOf(project, snapshot),
    targets,
    findings,
    lines: { found, hit },
    commitsOf: (path) => snapshot.history.byPath.get(path)?.length ?? 0,
    top: flags.top ?? (flags.all ? Infinity : project.config.metrics.top_n),
    showsSettled: Boolean(flags.all || flags.metric || flags.severity === 'ok'),
    filtered: [flags.path, flags.metric, flags.severity, flags.feature, flags.workspace].some(Boolean),
  };
}
