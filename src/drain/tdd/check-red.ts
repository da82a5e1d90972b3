import { filesOf } from '../../verify/proof/results.ts';
import type { Baseline } from '../baseline/baseline.ts';
import type { CheckedTests } from '../check/check.ts';
import { findOwnHarm } from '../check/control.ts';
import { format } from '../check/format.ts';
import { type RunContext, note } from '../context.ts';
import { suiteName } from '../copy/measuring.ts';
import { type Proposal, cutDown, isKept, settle } from '../proposals/proposal.ts';
import { testsOfSuite } from '../proposals/shares.ts';
import type { DrainTask } from '../task.ts';

/** The formatter, then the whole suite: red tests may not take a green one with them. Types cannot hold yet. */
export async function checkRed(
  context: RunContext,
  baseline: Baseline,
  chosen: DrainTask[],
  kept: Proposal,
): Promise<CheckedTests> {
  const runs = new Map(baseline.runs);
  const proposal = await format(context, kept);
  const isNewFile = (file: string): boolean => proposal.edits.some((edit) => edit.path === file && !edit.before);
  for (const [suite, before] of baseline.runs) {
    const tests = testsOfSuite(proposal, chosen, suite);
    if (tests.length === 0) continue;
    const own = filesOf(tests).filter(isNewFile);
    const { run, harm } = await findOwnHarm(context, [suite, before], { edits: proposal.edits, excused: own });
    const waiting = run.loadErrors.filter(({ file }) => own.includes(file));
    for (const { file } of waiting) note(context, `${file} does not load until the planned code exists.`);
    // Some runners give up the whole run for one file that does not load.
    const isHeldUp = waiting.length > 0 && run.tests.length === 0;
    if (isHeldUp)
      note(context, `Until then ${suiteName(suite)} runs no test, and its coverage here is that of the start.`);
    else if (harm) for (const test of tests) settle(test, 'reject', harm.reason, harm.detail);
    else runs.set(suite, run);
  }
  return { proposal: await cutDown(proposal, isKept), runs };
}
