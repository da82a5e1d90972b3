// All of `heal status` that is not needed while the last answer still holds.
import type { Project } from '../config/project.ts';
import { assess } from '../findings/assess.ts';
import { type FailLevel, type Filter, countFailing, passes } from '../findings/filter.ts';
import { type Finding, countSeverities } from '../findings/finding.ts';
import { provenanceOf } from '../indexer/provenance.ts';
import { type Bookmark, type Snapshot, totalsOfSources } from '../indexer/snapshot.ts';
import { FORMATS } from '../output/formats/table.ts';
import type { StatusDocument, StatusView } from '../output/status.ts';
import type { Palette } from '../output/terminal.ts';
import { leadingTargets } from '../targets/leading.ts';
import { type TargetJson, targetJson } from '../targets/target.ts';
import { type ApiCall, snapshotOf } from './call.ts';

export interface StatusInput extends Filter {
  top?: number;
  refresh?: boolean;
}

export interface StatusTextInput extends StatusInput {
  format: keyof typeof FORMATS;
  all?: boolean;
  failOn?: FailLevel;
}

export interface StatusResult {
  /** `failing` counts the findings that reach --fail-on. */
  answer: { text: string; failing: number };
  bookmark: Bookmark | undefined;
}

const LEADING_TARGETS = 3;

interface Assessment {
  snapshot: Snapshot;
  targets: TargetJson[];
  findings: Finding[];
}

async function assessmentOf(call: ApiCall, project: Project, input: StatusInput): Promise<Assessment> {
  const snapshot = await snapshotOf(call, project, input.refresh);
  const assessed = assess(project, snapshot);
  const findings = assessed.filter((finding) => passes(finding, input));
  const wanted = { top: input.top ?? LEADING_TARGETS, scope: input.path ?? input.workspace ?? '' };
  const isAboutFindings = input.metric || input.severity || input.feature === 'code';
  const targets = isAboutFindings ? [] : await leadingTargets(project, snapshot, assessed, wanted);
  return { snapshot, targets: targets.map(targetJson), findings };
}

export async function statusResult(
  call: ApiCall,
  project: Project,
  input: StatusTextInput,
  palette: Palette,
): Promise<StatusResult> {
  const assessment = await assessmentOf(call, project, input);
  const text = (await FORMATS[input.format](project.repository.root)).status(
    toView(project, assessment, input),
    palette,
  );
  const failing = countFailing(assessment.findings, input.failOn);
  return { answer: { text, failing }, bookmark: assessment.snapshot.origin?.bookmark };
}

export async function statusDocument(call: ApiCall, project: Project, input: StatusInput): Promise<StatusDocument> {
  const { snapshot, targets, findings } = await assessmentOf(call, project, input);
  return {
    version: 1,
    ...provenanceOf(project, snapshot),
    worktree_clean: await snapshot.reader.isClean(),
    severity_counts: countSeverities(findings),
    targets,
    findings,
  };
}

function toView(project: Project, { snapshot, targets, findings }: Assessment, input: StatusTextInput): StatusView {
  const { lines_found: found = 0, lines_hit: hit = 0 } = totalsOfSources(snapshot) ?? {};
  return {
    provenance: provenanceOf(project, snapshot),
    targets,
    findings,
    lines: { found, hit },
    commitsOf: (path) => snapshot.history.byPath.get(path)?.length ?? 0,
    top: input.top ?? (input.all ? Infinity : project.config.metrics.top_n),
    showsSettled: Boolean(input.all || input.metric || input.severity === 'ok'),
    filtered: [input.path, input.metric, input.severity, input.feature, input.workspace].some(Boolean),
  };
}
