// Drains `skip_ratio`: a marker comes off if every test under it passes every time and the suite stays as it was.
import path from 'node:path';
import { declaredTests } from '../../languages/declared-tests.ts';
import type { TestDeclaration } from '../../languages/syntax/declarations.ts';
import type { Suite } from '../../runners/runner.ts';
import { CANCELLED, cancellable } from '../../system/cancellation.ts';
import { readBytesIfPresent } from '../../system/files.ts';
import { findOwnHarm } from '../check/control.ts';
import { type RunContext, attach } from '../context.ts';
import type { MeasuredRun } from '../copy/measuring.ts';
import { type Landing, deliver } from '../land/land.ts';
import { type FileEdit, combined, editOf, isChange, readingOf, withText } from '../proposals/edits.ts';
import { patchOf } from '../proposals/patch.ts';
import { type ProposedTest, isKept, newTest, settle } from '../proposals/proposal.ts';
import type { TargetResult } from '../results.ts';
import { type DrainTask, NOT_FINISHED, NOT_TRIED } from '../task.ts';
import { type SkipObjection, objectionsTo } from './try-skip.ts';
import { unskipped } from './unskip.ts';

interface Trial {
  /** The file without the markers that can come off. */
  edit: FileEdit;
  tests: ProposedTest[];
  /** Whether any of them ran. */
  ran: boolean;
}

/** Also gives the new run of each suite in which a test came back. */
export async function reviveSkips(
  context: RunContext,
  before: Map<Suite, MeasuredRun>,
  tasks: DrainTask[],
  { written, deliveries }: Landing,
): Promise<{ results: Map<DrainTask, TargetResult>; runs: Map<Suite, MeasuredRun> }> {
  const { signal } = context.timeBudget;
  const results = new Map<DrainTask, TargetResult>();
  const runs = new Map<Suite, MeasuredRun>();
  const [landed, earlier] = [[...written.edits], [...deliveries.values()]];
  for (const [index, task] of tasks.entries()) {
    const late = signal?.aborted ? { stop: NOT_TRIED } : { stop: NOT_FINISHED, runs: 1 };
    const trial = await cancellable(signal, () =>
      tryFile(context, task, before.get(task.suite) as MeasuredRun, landed),
    );
    if (trial === CANCELLED) {
      results.set(task, { ...task, ...late });
      continue;
    }
    const { edit, tests, ran, run } = trial;
    const tried = { ...task, tests: tests.map(({ record }) => record), runs: Number(ran) };
    if (!run) {
      const reason = ran ? 'no_test_kept' : 'still_skipped';
      results.set(task, { ...tried, stop: { reason, detail: 'No skip marker could be removed.' } });
      continue;
    }
    const patch = attach(context, `patches/skips-${index + 1}.patch`, await patchOf([edit], context.bench.aside));
    const delivery = await deliver(context, tried, { edits: [edit], tests: tests.filter(isKept) }, earlier);
    results.set(task, { ...tried, delivery: { ...delivery, patch } });
    if (delivery.stop) continue;
    earlier.push(delivery);
    landed.push(edit);
    runs.set(task.suite, run);
  }
  return { results, runs };
}

/** With the run of the whole suite, if any marker can come off. */
async function tryFile(
  context: RunContext,
  task: DrainTask,
  before: MeasuredRun,
  landed: FileEdit[],
): Promise<Trial & { run?: MeasuredRun }> {
  const trial = await freeTests(context, task, before, landed);
  const { edit } = trial;
  if (!isChange(edit)) return trial;
  const kept = trial.tests.filter(isKept);
  const change = { edits: combined([...landed, edit]), without: combined(landed), added: kept };
  const { run, harm } = await findOwnHarm(context, [task.suite, before], change);
  if (!harm) return { ...trial, run };
  for (const test of kept) settle(test, 'reject', harm.reason, harm.detail);
  return trial;
}

/** Taking off a marker changes neither the number of a file's tests nor their order, so they go by their index. */
async function freeTests(
  context: RunContext,
  { target: { target, file }, suite }: DrainTask,
  before: MeasuredRun,
  landed: FileEdit[],
): Promise<Trial> {
  const { bench } = context;
  await bench.show(combined(landed));
  const bytes = readBytesIfPresent(path.join(bench.scratch.root, file));
  let edit = editOf(file, bytes, bytes, false);
  const tests = new Map<number, ProposedTest>();
  const enter = (index: number, name: string): ProposedTest =>
    tests.set(index, tests.get(index) ?? newTest(target, file, name)).get(index) as ProposedTest;
  let ran = false;
  let declared = await declaredTests(file, readingOf(edit, 'after') ?? '');
  for (const index of declared.keys()) {
    const test = declared[index];
    if (!test?.skipped || tests.has(index)) continue;
    const own = enter(index, test.name);
    const unmarked = await withoutMarker(file, readingOf(edit, 'after') ?? '', declared, test);
    if (!unmarked) {
      settle(own, 'reject', ...whyItStays(test));
      continue;
    }
    const { text, now } = unmarked;
    context.reporter.step(`${file}: trying "${test.name}" without its marker`);
    ran = true;
    const freed = now.flatMap(({ name, skipped, line, node }, at) =>
      !skipped && declared[at]?.skipped ? Object.assign(enter(at, name), { lines: [line, node.endLine] }) : [],
    );
    await bench.show(combined([...landed, withText(edit, text)]));
    const objections = await objectionsTo(context, [suite, before], { file, text }, freed);
    settleFreed(freed, objections);
    if (objections.size === 0) [edit, declared] = [withText(edit, text), now];
  }
  return { edit, tests: [...tests.values()], ran };
}

/** The text in which `test` runs, and the tests that it declares then. */
async function withoutMarker(
  file: string,
  marked: string,
  declared: TestDeclaration[],
  test: TestDeclaration,
): Promise<{ text: string; now: TestDeclaration[] } | undefined> {
  const text = test.conditional || !test.callback ? undefined : await unskipped(file, marked, test);
  if (text === undefined) return undefined;
  const now = await declaredTests(file, text);
  return now.length === declared.length && !now[declared.indexOf(test)]?.skipped ? { text, now } : undefined;
}

function whyItStays({ skips, callback }: TestDeclaration): [reason: string, detail: string] {
  if (skips.some(({ conditional }) => conditional))
    return ['conditional', 'It is skipped under a condition, which may hold for a reason.'];
  if (!callback) return ['no_body', 'It has no body yet.'];
  return ['marker_unknown', 'Its marker cannot be taken off without changing something else.'];
}

/** The tests under one marker come back together or not at all. */
function settleFreed(freed: ProposedTest[], objections: Map<ProposedTest, SkipObjection>): void {
  const [culprit] = objections.keys();
  const shared = { reason: 'shared_marker', detail: `Its marker also skips "${culprit?.name}", which must stay so.` };
  for (const test of freed) {
    const { reason, detail } = objections.get(test) ?? shared;
    if (culprit) settle(test, 'reject', reason, detail);
    else settle(test, 'keep', 're_enabled', 'It passed every run without its marker.');
  }
}
