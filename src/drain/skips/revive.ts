// Drains `skip_ratio`: a marker comes off if every test under it passes every time and the suite stays as it was.
import path from 'node:path';
import { declaredTests } from '../../languages/declared-tests.ts';
import type { TestDeclaration } from '../../languages/syntax/declarations.ts';
import type { Suite } from '../../runners/runner.ts';
import { CANCELLED, cancellable } from '../../system/cancellation.ts';
import { readBytesIfPresent } from '../../system/files.ts';
import { type Assignment, conclude, concludeLate } from '../assignment.ts';
import { harmsAnyway } from '../check/control.ts';
import { findOwnHarms, harmsOf } from '../check/harms.ts';
import { type Gauge, type MeasuredRun, measure, suiteName, timeLimitAfter } from '../copy/measuring.ts';
import { type Edit, combined, editOf, isChange, readingOf, withText } from '../proposals/edits.ts';
import { patchOf } from '../proposals/patch.ts';
import { type NewTest, isKept, newTest, settle } from '../proposals/proposal.ts';
import { deliver } from '../land/land.ts';
import { type Objection, objectionsTo } from './try-skip.ts';
import { unskipped } from './unskip.ts';

/** `written` is what has landed so far. Gives the new run of each suite in which a test came back. */
export async function reviveSkips(
  gauge: Gauge,
  runs: Map<Suite, MeasuredRun>,
  assignments: Assignment[],
  written: Edit[],
): Promise<Map<Suite, MeasuredRun>> {
  const { session, bench } = gauge;
  const revived = new Map<Suite, MeasuredRun>();
  const landed = [...written];
  for (const [index, assignment] of assignments.entries()) {
    const { suite, report } = assignment;
    const late = session.budget.signal?.aborted ? 'not_tried_in_time' : 'not_finished_in_time';
    const trial = await cancellable(session.budget.signal, () =>
      tryFile(gauge, assignment, runs.get(suite) as MeasuredRun, landed),
    );
    if (trial === CANCELLED) concludeLate(Object.assign(report, { tests: [] }), late);
    if (trial === CANCELLED || !trial) continue;
    const { edit, kept, run } = trial;
    report.patch = `patches/skips-${index + 1}.patch`;
    session.attachments[report.patch] = await patchOf([edit], bench.aside);
    if (!(await deliver(gauge, assignment, { edits: [edit], tests: kept, carries: [] }))) continue;
    for (const { record, lines } of kept) record.line = lines?.[0];
    landed.push(edit);
    revived.set(suite, run);
  }
  return revived;
}

/** The file without the markers that can come off, and the suite's run with it. Otherwise the target is concluded. */
async function tryFile(
  gauge: Gauge,
  assignment: Assignment,
  before: MeasuredRun,
  landed: Edit[],
): Promise<{ edit: Edit; kept: NewTest[]; run: MeasuredRun } | undefined> {
  const { suite, report } = assignment;
  const { edit, tests } = await freeTests(gauge, assignment, before, landed);
  report.tests = tests.map(({ record }) => record);
  const kept = tests.filter(isKept);
  if (!isChange(edit)) {
    conclude(report, report.iterations > 0 ? 'no_test_kept' : 'still_skipped', 'No marker could come off.');
    return undefined;
  }
  gauge.session.audience.step(`Running the whole suite (${suiteName(suite)})`);
  const { run, harms } = await findOwnHarms(
    () => measure(gauge, suite, combined([...landed, edit]), timeLimitAfter(before) + kept.length * 5000),
    (tried) => harmsOf(before, tried, kept),
    () => harmsAnyway(gauge, [suite, before], combined(landed)),
  );
  const [harm] = harms;
  if (!harm) return { edit, kept, run };
  for (const test of kept) settle(test, 'reject', harm.reason, harm.detail);
  conclude(report, 'no_test_kept', 'No marker could come off.');
  return undefined;
}

/** Taking off a marker changes neither the number of a file's tests nor their order, so they go by their index. */
async function freeTests(
  gauge: Gauge,
  { target: { target, file }, suite, report }: Assignment,
  before: MeasuredRun,
  landed: Edit[],
): Promise<{ edit: Edit; tests: NewTest[] }> {
  const { session, bench } = gauge;
  await bench.show(combined(landed));
  const bytes = readBytesIfPresent(path.join(bench.scratch.root, file));
  let edit = editOf(file, bytes, bytes, false);
  const tests = new Map<number, NewTest>();
  const enter = (index: number, name: string): NewTest =>
    tests.set(index, tests.get(index) ?? newTest(target, file, name)).get(index) as NewTest;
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
    session.audience.step(`${file}: trying "${test.name}" without its marker`);
    report.iterations = 1;
    const freed = now.flatMap(({ name, skipped, line, node }, at) =>
      !skipped && declared[at]?.skipped ? Object.assign(enter(at, name), { lines: [line, node.endLine] }) : [],
    );
    await bench.show(combined([...landed, withText(edit, text)]));
    const objections = await objectionsTo(gauge, [suite, before], { file, text }, freed);
    settleFreed(freed, objections);
    if (objections.size === 0) [edit, declared] = [withText(edit, text), now];
  }
  return { edit, tests: [...tests.values()] };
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
function settleFreed(freed: NewTest[], objections: Map<NewTest, Objection>): void {
  const [culprit] = objections.keys();
  const shared = { reason: 'shared_marker', detail: `Its marker also skips "${culprit?.name}", which must stay so.` };
  for (const test of freed) {
    const { reason, detail } = objections.get(test) ?? shared;
    if (culprit) settle(test, 'reject', reason, detail);
    else settle(test, 'keep', 're_enabled', 'It passed every run without its marker.');
  }
}
