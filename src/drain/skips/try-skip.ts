// Whether tests that were skipped deserve to run again.
import { runSuite } from '../../runners/run.ts';
import type { Suite } from '../../runners/runner.ts';
import { openGate } from '../../verify/gate/open.ts';
import { verdictOn } from '../../verify/gate/verdict.ts';
import { Bench } from '../../verify/proof/bench.ts';
import { resultsOf } from '../../verify/proof/results.ts';
import { checkStability, troubleOf } from '../../verify/proof/stability.ts';
import type { RunContext } from '../context.ts';
import { type MeasuredRun, timeLimitAfter } from '../copy/measuring.ts';
import type { ProposedTest } from '../proposals/proposal.ts';

export interface SkipObjection {
  reason: string;
  detail: string;
}

/** The copy holds `text`, in which `tests` run. Gives what speaks against each test that may not stay so. */
export async function objectionsTo(
  { project, reporter, bench }: RunContext,
  [suite, before]: [Suite, MeasuredRun],
  { file, text }: { file: string; text: string },
  tests: ProposedTest[],
): Promise<Map<ProposedTest, SkipObjection>> {
  const objections = new Map<ProposedTest, SkipObjection>();
  // A test that checks nothing would pass, and only improve the ratio.
  const judged = await (await openGate(project, bench.scratch.root))(file, text);
  for (const test of tests) {
    const { rule, reason = '' } = verdictOn(judged, test) ?? {};
    if (rule === 'no_assertion') objections.set(test, { reason: rule, detail: reason });
  }
  if (objections.size > 0) return objections;

  const run = await runSuite(bench.scratch, suite, { files: [file], timeoutMs: timeLimitAfter(before) });
  for (const test of tests) {
    const ran = resultsOf(test, run.tests, new Set()).filter(({ status }) => status !== 'skipped');
    const detail = troubleOf(test, ran.length > 0 ? ran : undefined, run);
    if (detail !== undefined) objections.set(test, { reason: 'still_fails', detail: `Without its marker: ${detail}` });
  }
  if (objections.size > 0) return objections;

  const proving = new Bench(bench.scratch, suite);
  const others = before.tests.filter(({ status }) => status !== 'skipped');
  const { tallies } = await checkStability(proving, tests, others, reporter.detail).finally(() => proving.close());
  for (const test of tests) {
    const detail = tallies.get(test)?.trouble;
    if (detail !== undefined) objections.set(test, { reason: 'flaky', detail });
  }
  return objections;
}
