// The only step that writes in the user's tree: one target at a time, all of its files or none.
import path from 'node:path';
import { findingId } from '../../store/marks.ts';
import { readTextIfPresent } from '../../system/files.ts';
import { counted } from '../../system/wording.ts';
import { type Assignment, conclude } from '../assignment.ts';
import { commitTarget, reasonToHold } from './commit.ts';
import { findObstacle } from './obstacles.ts';
import { type Parcel, attachPatches, parcelFor } from './parcel.ts';
import { writeTree } from './write-tree.ts';
import type { Gauge } from '../copy/measuring.ts';
import { combined } from '../proposals/edits.ts';
import { patchOf } from '../proposals/patch.ts';
import { NOTHING, type Proposal, proposalOf } from '../proposals/proposal.ts';
import { widened } from '../proposals/shares.ts';
import { type Session, note } from '../context.ts';

/** Gives what was written, from the start of the drain. */
export async function land(gauge: Gauge, assignments: Assignment[], kept: Proposal): Promise<Proposal> {
  const { session } = gauge;
  const isBarred = session.request.heal === 'strict' && assignments.some(({ failing }) => failing.length > 0);
  const accepted: Assignment[] = [];
  const parcels: [Assignment, Parcel][] = [];
  let [share, written] = [NOTHING, NOTHING];
  for (const assignment of assignments) {
    const next = await widened(share, kept, accepted, assignment);
    const parcel = await parcelFor(gauge, assignment, { from: share, to: next, written: written.edits });
    parcels.push([assignment, parcel]);
    if (parcel.edits.length === 0) explainEmpty(assignment, accepted);
    else if (isBarred)
      conclude(assignment.report, 'strict', 'A new test is still failing, and --heal strict was given.');
    else if (await deliver(gauge, assignment, parcel)) {
      accepted.push(assignment);
      share = next;
      written = await proposalOf(combined([...written.edits, ...parcel.edits]), [...written.tests, ...parcel.tests]);
    }
  }
  for (const { record, lines } of written.tests) record.line = lines?.[0];
  await attachPatches(gauge, parcels, written);
  return written;
}

function explainEmpty({ report, failing }: Assignment, accepted: Assignment[]): void {
  const along = report.tests.find(({ landed }) => landed)?.file;
  const carrier = accepted.find((other) => along !== undefined && other.report.files.includes(along))?.report;
  if (carrier) Object.assign(report, { outcome: 'landed', files: [along], commit: carrier.commit });
  else if (report.reason) return;
  else if (failing.length > 0) conclude(report, 'tests_failing');
  else if (report.tests.length > 0) conclude(report, 'no_test_kept');
  else conclude(report, 'no_new_test', 'The generator wrote no test for it.');
}

export async function deliver(gauge: Gauge, assignment: Assignment, parcel: Parcel): Promise<boolean> {
  const { report, target } = assignment;
  const { session, bench } = gauge;
  const { project, request, audience, journal } = session;
  const { repository } = project;
  const { edits, tests } = parcel;
  const files = edits.map((edit) => edit.path);
  if (!request.yes) {
    audience.patch((await patchOf(edits, bench.aside)).toString());
    if (!(await audience.ask?.(`Add ${counted(tests.length, 'test')} for ${target.target}?`))) {
      conclude(report, 'declined', 'You declined its tests.');
      return false;
    }
  }
  const held = request.commit ? await reasonToHold(gauge, assignment.suite, parcel) : undefined;
  audience.step(`Landing the tests for ${target.target}`);
  const obstacle = (await findObstacle(repository.root, edits)) ?? writeTree(repository, edits);
  if (obstacle) {
    conclude(report, obstacle.reason, obstacle.detail);
    return false;
  }
  journal.landed(report.stand_in_for ?? target.target);
  Object.assign(report, { outcome: 'landed', reason: undefined, detail: undefined, files });
  for (const { record } of tests) record.landed = true;
  if (!files.includes(target.file) && isRewritten(gauge, target)) {
    note(session, `${target.file} changed during the run. Its new tests were proved against the earlier text.`);
  }
  if (held) note(session, `The tests for ${target.target} were written but not committed: ${held}`);
  else if (request.commit) await commit(session, assignment);
  return true;
}

/** A source that holds its own tests is guarded like any test file. */
function isRewritten({ bench: { scratch } }: Gauge, { file, test_file }: Assignment['target']): boolean {
  const [copied, now] = [scratch.root, scratch.origin].map((root) => readTextIfPresent(path.join(root, file)));
  return file !== test_file && copied !== now;
}

async function commit(session: Session, { report, finding: known }: Assignment): Promise<void> {
  session.audience.step(`Committing the tests for ${report.target}`);
  const { file, target, why } = report;
  const isDrift = why.some(({ signal }) => signal === 'drift') && report.remaining_lines.length === 0;
  const finding =
    known ?? findingId({ metric: isDrift ? 'change_coupling.drift' : 'coverage_pct', file, symbol: undefined });
  const result = await commitTarget(session.project.repository.root, report, finding);
  if ('commit' in result) report.commit = result.commit;
  else note(session, `The tests for ${target} were written but not committed: ${result.refusal}`);
}
