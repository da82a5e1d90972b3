// Records a person's word on a finding.
import { closest } from 'fastest-levenshtein';
import type { Project } from '../config/project.ts';
import { METRIC_NAMES } from '../config/schema.ts';
import { assess } from '../findings/assess.ts';
import type { Finding } from '../findings/finding.ts';
import { marksById } from '../findings/marks.ts';
import type { Snapshot } from '../indexer/snapshot.ts';
import { type Mark, findingId, writeAcceptances, writeClaims } from '../store/marks.ts';
import { HealError } from '../system/errors.ts';

export function acceptFinding(project: Project, snapshot: Snapshot, id: string, reason: string): void {
  if (reason.trim() === '')
    throw new HealError('usage', 'The reason is empty.', 'Say why the team can live with this finding.');
  const findings = assess(project, snapshot);
  const finding = findings.find((candidate) => candidate.id === id);
  if (!finding) throw unknownFinding(id, findings);
  const acceptance = { ...markOf(finding, snapshot), reason };
  writeAcceptances(project.repository, [...othersThan(id, snapshot.acceptances, project, snapshot), acceptance]);
}

/** A finding that was really fixed is gone by now, so any id of a known metric and file will do. */
export function claimFix(project: Project, snapshot: Snapshot, id: string, sha: string): void {
  const findings = assess(project, snapshot);
  const subject = findings.find((candidate) => candidate.id === id) ?? subjectOf(id, snapshot);
  if (!subject) throw unknownFinding(id, findings);
  const claim = { ...markOf(subject, snapshot), commit_sha: sha, reports: snapshot.reports.signature };
  writeClaims(project.repository, [...othersThan(id, snapshot.claims, project, snapshot), claim]);
}

type Subject = Pick<Finding, 'metric' | 'location'>;

function subjectOf(id: string, { files }: Snapshot): Subject | undefined {
  const metric = METRIC_NAMES.find((name) => id.startsWith(`${name}:`));
  const file = metric && files.findLast(({ path }) => id.startsWith(`${metric}:${path}:`))?.path;
  if (!metric || !file) return undefined;
  const symbol = id.slice(findingId({ metric, file, symbol: '' }).length);
  return { metric, location: { file, symbol: symbol === '*' ? undefined : symbol } };
}

function markOf({ metric, location: { file, symbol } }: Subject, { history }: Snapshot): Mark {
  return { metric, file, symbol, head_time: history.head?.time ?? 0 };
}

function othersThan<Kind extends Mark>(id: string, marks: Kind[], { config }: Project, snapshot: Snapshot): Kind[] {
  const replaced = marksById({ config, snapshot }, marks).get(id);
  return marks.filter((mark) => mark !== replaced);
}

function unknownFinding(id: string, findings: Finding[]): HealError {
  const ids = findings.map((finding) => finding.id);
  const nearest = ids.length > 0 ? `The nearest is ${closest(id, ids)}. ` : '';
  return new HealError(
    'unknown_finding',
    `There is no finding ${id}.`,
    `${nearest}\`heal status --json\` lists the ids.`,
  );
}
