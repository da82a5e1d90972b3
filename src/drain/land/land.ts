// The only step that writes in the user's tree: one target at a time, all of its files or none.
import { findingId } from '../../store/marks.ts';
import { readTextIn } from '../../system/files.ts';
import { counted } from '../../system/wording.ts';
import { type RunContext, note } from '../context.ts';
import { mismatchesIn } from '../heal/failing.ts';
import { combined } from '../proposals/edits.ts';
import { patchOf } from '../proposals/patch.ts';
import { NOTHING, type Proposal, type TestRecord, proposalOf, sameAs } from '../proposals/proposal.ts';
import { widened } from '../proposals/shares.ts';
import type { Delivery, Stop } from '../results.ts';
import type { DrainTask } from '../task.ts';
import { commitTarget, reasonToHold } from './commit.ts';
import { findObstacle } from './obstacles.ts';
import { type Parcel, attachPatches, parcelFor } from './parcel.ts';
import { writeTree } from './write-tree.ts';

export interface Landing {
  /** From the start of the drain. */
  written: Proposal;
  deliveries: Map<DrainTask, Delivery>;
}

export async function land(context: RunContext, tasks: DrainTask[], kept: Proposal): Promise<Landing> {
  const isBarred = context.request.heal === 'strict' && tasks.some(({ failing }) => failing.length > 0);
  const accepted: DrainTask[] = [];
  const handled: { task: DrainTask; parcel: Parcel; delivery: Delivery }[] = [];
  let [share, written] = [NOTHING, NOTHING];
  for (const task of tasks) {
    const next = await widened(share, kept, accepted, task);
    const parcel = await parcelFor(context, task, { from: share, to: next, written: written.edits });
    const earlier = handled.map(({ delivery }) => delivery);
    const isEmpty = parcel.edits.length === 0;
    const delivery = isEmpty
      ? withoutParcel(task, earlier)
      : isBarred
        ? undelivered({ reason: 'strict', detail: 'A new test is still failing, and --heal strict was given.' })
        : await deliver(context, task, parcel, earlier);
    handled.push({ task, parcel, delivery });
    if (isEmpty || delivery.stop) continue;
    accepted.push(task);
    share = next;
    written = await proposalOf(combined([...written.edits, ...parcel.edits]), [...written.tests, ...parcel.tests]);
  }
  const deliveries: Landing['deliveries'] = new Map();
  for (const [index, { task, parcel, delivery }] of handled.entries()) {
    // Later targets have moved the lines.
    const tests = delivery.tests.map((test) => written.tests.find(sameAs(test)) ?? { ...test, lines: undefined });
    const apart = task.failing.filter((each) => delivery.files.length === 0 || !parcel.carries.includes(each));
    const { failing, ...patches } = await attachPatches(context, `patches/${index + 1}`, { parcel, apart, written });
    const inTree = written.tests.filter(({ target }) => target === task.target.target);

    deliveries.set(task, {
      ...delivery,
      tests,
      ...patches,
      mismatches: mismatchesIn([...inTree, ...failing]),
    });
  }
  return { written, deliveries };
}

function undelivered(stop: Stop): Delivery {
  return { stop, files: [], tests: [] };
}

/** Its tests have landed along with another target's, or there are none. */
function withoutParcel(task: DrainTask, earlier: Delivery[]): Delivery {
  const { stop, failing, tests } = task;
  const [along] = landedOf(task, earlier);
  const carrier = along && earlier.find(({ files }) => files.includes(along.file));
  if (carrier) return { stop, files: [along.file], tests: [], commit: carrier.commit };
  if (stop) return undelivered(stop);
  if (failing.length > 0) return undelivered({ reason: 'tests_failing' });
  if (tests.length > 0) return undelivered({ reason: 'no_test_kept' });
  return undelivered({ reason: 'no_new_test', detail: 'The generator wrote no test for it.' });
}

function landedOf({ tests }: DrainTask, deliveries: Pick<Delivery, 'tests'>[]): TestRecord[] {
  const landed = new Set(deliveries.flatMap((each) => each.tests.map(({ record }) => record)));
  return tests.filter((record) => landed.has(record));
}

export async function deliver(
  context: RunContext,
  task: DrainTask,
  parcel: Proposal,
  earlier: Delivery[],
): Promise<Delivery> {
  const { target } = task;
  const { project, request, reporter, journal, bench } = context;
  const { repository } = project;
  const { edits, tests } = parcel;
  const files = edits.map((edit) => edit.path);
  if (!request.yes) {
    reporter.emit({ type: 'patch', text: (await patchOf(edits, bench.aside)).toString() });
    if (!(await reporter.ask?.(`Add ${counted(tests.length, 'test')} for ${target.target}?`)))
      return undelivered({ reason: 'declined', detail: 'You declined its tests.' });
  }
  const committed = new Set(earlier.flatMap((each) => (each.commit ? each.files : [])));
  const held = request.commit ? await reasonToHold(context, task.suite, parcel, committed) : undefined;
  reporter.step(`Landing the tests for ${target.target}`);
  const obstacle = (await findObstacle(repository.root, edits)) ?? writeTree(repository, edits);
  if (obstacle) return undelivered(obstacle);
  journal.landed(task.standInFor ?? target.target);
  if (!files.includes(target.file) && isRewritten(context, target)) {
    note(context, `${target.file} changed during the run. Its new tests were proved against the earlier text.`);
  }
  if (!request.commit) return { files, tests };
  const result = held ? { refusal: held } : await commit(context, task, files, landedOf(task, [...earlier, parcel]));
  if ('commit' in result) return { files, tests, commit: result.commit };
  note(context, `The tests for ${target.target} were written but not committed: ${result.refusal}`);
  return { files, tests };
}

/** A source that holds its own tests is guarded like any test file. */
function isRewritten({ bench: { scratch } }: RunContext, { file, test_file }: DrainTask['target']): boolean {
  const [copied, now] = [scratch.root, scratch.origin].map((root) => readTextIn(root, file));
  return file !== test_file && copied !== now;
}

function commit(
  context: RunContext,
  task: DrainTask,
  files: string[],
  tests: TestRecord[],
): ReturnType<typeof commitTarget> {
  const { file, target, why } = task.target;
  context.reporter.step(`Committing the tests for ${target}`);
  const isDrift = why.some(({ signal }) => signal === 'drift') && task.uncovered.length === 0;
  const finding =
    task.finding ?? findingId({ metric: isDrift ? 'change_coupling.drift' : 'coverage_pct', file, symbol: undefined });
  return commitTarget(context.project.repository.root, { target, file, files, tests, finding });
}
