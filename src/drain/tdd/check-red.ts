import { filesOf } from '../../verify/proof/results.ts';
import type { Assignment } from '../assignment.ts';
import { format } from '../check/format.ts';
import { harmsAnyway } from '../check/control.ts';
import { findOwnHarms, harmsOf } from '../check/harms.ts';
import { type Gauge, measure, suiteName, timeLimitAfter } from '../copy/measuring.ts';
import { type Proposal, cutDown, isKept, settle } from '../proposals/proposal.ts';
import { testsOfSuite } from '../proposals/shares.ts';
import { note } from '../context.ts';
import type { Baseline } from '../baseline/baseline.ts';
import type { Harvest } from '../check/check.ts';

/** The formatter, then the whole suite: red tests may not take a green one with them. Types cannot hold yet. */
export async function checkRed(
  gauge: Gauge,
  baseline: Baseline,
  chosen: Assignment[],
  kept: Proposal,
): Promise<Harvest> {
  const { session } = gauge;
  const runs = new Map(baseline.runs);
  const proposal = await format(gauge, kept);
  const isNewFile = (file: string): boolean => proposal.edits.some((edit) => edit.path === file && !edit.before);
  for (const [suite, before] of baseline.runs) {
    const tests = testsOfSuite(proposal, chosen, suite);
    if (tests.length === 0) continue;
    session.audience.step(`Running the whole suite (${suiteName(suite)})`);
    const own = filesOf(tests).filter(isNewFile);
    const { run, harms } = await findOwnHarms(
      () => measure(gauge, suite, proposal.edits, timeLimitAfter(before)),
      (tried) =>
        harmsOf(before, { ...tried, loadErrors: tried.loadErrors.filter(({ file }) => !own.includes(file)) }, []),
      () => harmsAnyway(gauge, [suite, before], []),
    );
    const [harm] = harms;
    const waiting = run.loadErrors.filter(({ file }) => own.includes(file));
    for (const { file } of waiting) note(session, `${file} does not load until the planned code exists.`);
    // Some runners give up the whole run for one file that does not load.
    const isHeldUp = waiting.length > 0 && run.tests.length === 0;
    if (isHeldUp)
      note(session, `Until then ${suiteName(suite)} runs no test, and its coverage here is that of the start.`);
    else if (harm) for (const test of tests) settle(test, 'reject', harm.reason, harm.detail);
    else runs.set(suite, run);
  }
  return { proposal: await cutDown(proposal, isKept), runs };
}
