// The whole suite with the new tests in it: each of them passes there, nothing is newly red, and no coverage is lost.
import type { Suite } from '../../runners/runner.ts';
import { keyOf } from '../../verify/proof/results.ts';
import type { RunContext } from '../context.ts';
import { type MeasuredRun, measure, suiteName, timeLimitAfter } from '../copy/measuring.ts';
import { type Proposal, type ProposedTest, cutDown, isKept, keepOnly, sameAs, settle } from '../proposals/proposal.ts';
import { harmsAnyway } from './control.ts';
import { type HarmCheck, findHarms, harmTo, harmsOf } from './harms.ts';

/** `own` are the tests of `proposal` that this suite runs. Gives what remains, and the suite's run with it. */
export async function checkSuite(
  context: RunContext,
  [suite, before]: [Suite, MeasuredRun],
  proposal: Proposal,
  own: ProposedTest[],
): Promise<{ proposal: Proposal; run: MeasuredRun }> {
  const excused = new Set<string>();
  const partWith = (tests: ProposedTest[]): Promise<Proposal> =>
    keepOnly(proposal, (test) => !own.some(sameAs(test)) || tests.some(sameAs(test)));
  const tryWith = async (tests: ProposedTest[]): Promise<HarmCheck> => {
    const part = await partWith(tests);
    const added = part.tests.filter((test) => tests.some(sameAs(test)));
    return findHarms(
      () => measure(context, suite, part.edits, timeLimitAfter(before) + tests.length * 5000),
      (run) => harmsOf(before, run, added).filter(({ key }) => !excused.has(key)),
    );
  };
  context.reporter.step(`Running the whole suite (${suiteName(suite)})`);
  const whole = await tryWith(own);
  if (whole.harms.length === 0) return { proposal, run: whole.run };

  context.reporter.step('Finding the test that breaks the suite');
  let good = { tests: [] as ProposedTest[], run: before };
  if (whole.harms.some(({ reason }) => reason !== 'not_collected')) {
    const { edits } = await partWith([]);
    for (const key of await harmsAnyway(context, [suite, before], edits)) excused.add(key);
    if (whole.run.coverage && whole.harms.every(({ key }) => excused.has(key))) return { proposal, run: whole.run };
  }
  // Halving finds k culprits among n tests in about k log n runs. The first try is the second for the whole set.
  const admit = async (tests: ProposedTest[]): Promise<void> => {
    const { run, harms } = await tryWith([...good.tests, ...tests]);
    const [[harm], [only, second]] = [harms, tests];
    if (!harm) good = { tests: [...good.tests, ...tests], run };
    else if (only && !second) settle(only, 'reject', harm.reason, harm.detail);
    else for (const half of [tests.slice(0, tests.length >> 1), tests.slice(tests.length >> 1)]) await admit(half);
  };
  rejectUnsteady(own, before, whole.run);
  if (own.some(isKept)) await admit(own.filter(isKept));
  return { proposal: await cutDown(proposal, isKept), run: good.run };
}

/** A new test that fails here has both passed and failed, and one that is absent from a finished run will never run. */
function rejectUnsteady(tests: ProposedTest[], before: MeasuredRun, run: MeasuredRun): void {
  for (const test of tests) {
    const harm = harmTo(test, new Set(before.tests.map(keyOf)), run);
    const isSure = harm?.reason === 'flaky' || (run.coverage !== undefined && run.loadErrors.length === 0);
    if (harm && isSure) settle(test, 'reject', harm.reason, harm.detail);
  }
}
