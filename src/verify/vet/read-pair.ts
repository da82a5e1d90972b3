import { UPDATES_SNAPSHOTS } from '../../languages/edits/idioms.ts';
import { type TestCode, readTestCode } from '../../languages/edits/test-code.ts';
import { SyntaxLimitError } from '../../languages/limits.ts';
import type { FileChange } from '../fence/fence.ts';
import { unreadChange } from '../fence/unread-change.ts';
import type { FilePair } from './compare.ts';
import { type VetReport, type VetRule, excerpt } from './report.ts';
import { unitsOf } from './units.ts';

export interface MovedFileChange extends FileChange {
  /** The name that the earlier text had, where it was another. */
  formerPath?: string | undefined;
}

/** Both versions as units, or the report that says why they cannot be checked. */
export async function readPair(change: MovedFileChange, isSource = false): Promise<FilePair | VetReport> {
  const { path, formerPath = path } = change;
  const unchecked = (reason: string, line = 1): VetReport =>
    fileReport(path, 'unchecked', `unchecked: ${reason}`, line);
  let was: TestCode | undefined, now: TestCode | undefined;
  try {
    now = (await readTestCode(path, change.after ?? '')) ?? (await readTestCode(formerPath, change.after ?? ''));
    was = (await readTestCode(formerPath, change.before ?? '')) ?? (await readTestCode(path, change.before ?? ''));
  } catch (error) {
    if (error instanceof SyntaxLimitError) return unchecked(error.reason);
    throw error;
  }
  if (!was || !now) return unchecked('heal has no grammar for this kind of file');
  const unseen = unreadChange(was, now);
  if (unseen) return unchecked(unseen.reason, unseen.line);
  return { was: unitsOf(was, isSource), now: unitsOf({ ...now, path }, isSource) };
}

export function snapshotReport({ path, before = '', after = '' }: FileChange): VetReport {
  const [old, lines] = [before.split('\n'), after.split('\n')];
  const at = Math.max(
    lines.findIndex((line, index) => line !== old[index]),
    0,
  );
  const report = fileReport(path, 'snapshot_changed', `snapshot or golden edit needs a human: ${path}`, at + 1);
  return { ...report, before: excerpt(old[at] ?? '', 120), after: excerpt(lines[at] ?? '', 120) };
}

export function snapshotSwitchReports({ path, before = '', after = '' }: FileChange): VetReport[] {
  const found = [...after.matchAll(UPDATES_SNAPSHOTS)][before.match(UPDATES_SNAPSHOTS)?.length ?? 0];
  if (!found) return [];
  const line = after.slice(0, found.index).split('\n').length;
  return [
    { ...fileReport(path, 'snapshot_changed', `snapshot updating needs a human: ${found[0]}`, line), after: found[0] },
  ];
}

function fileReport(file: string, rule: VetRule, report: string, line: number): VetReport {
  return { file, line, verdict: 'needs_human', rule, before: '', after: '', report };
}
