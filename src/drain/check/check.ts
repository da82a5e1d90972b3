import type { Suite } from '../../runners/runner.ts';
import { filesOf } from '../../verify/proof/results.ts';
import type { Baseline } from '../baseline/baseline.ts';
import type { RunContext } from '../context.ts';
import type { MeasuredRun } from '../copy/measuring.ts';
import type { Workbench } from '../copy/workbench.ts';
import type { Proposal } from '../proposals/proposal.ts';
import { shareOf, testsOfSuite } from '../proposals/shares.ts';
import type { DrainTask } from '../task.ts';
import { checkAffected, startControl } from './affected.ts';
import { checkBeside } from './beside.ts';
import { answerComplaints } from './complaints.ts';
import { format } from './format.ts';
import { checkSuite } from './whole-suite.ts';

/** The tests that are fit to land, and each suite's run with them. */
export interface CheckedTests {
  proposal: Proposal;
  runs: Map<Suite, MeasuredRun>;
}

/** The project's formatter, linters and type checkers, then its suite. `spare` is another copy that is idle. */
export async function check(
  context: RunContext,
  baseline: Baseline,
  tasks: DrainTask[],
  kept: Proposal,
  spare?: Workbench,
): Promise<CheckedTests> {
  const runs = new Map(baseline.runs);
  if (kept.tests.length === 0) return { proposal: kept, runs };
  const fit = await checkBeside(context, baseline, tasks, kept);
  const [first] = [...runs].filter(([suite]) => testsOfSuite(fit, tasks, suite).length > 0);
  const control =
    spare && first && startControl({ ...context, bench: spare }, first, fit, testsOfSuite(fit, tasks, first[0]));
  const formatted = await format(context, fit);
  const testFiles = filesOf([...runs.values()].flatMap(({ tests }) => tests));
  let proposal = await answerComplaints(context, formatted, testFiles);
  if (proposal !== formatted) proposal = await format(context, proposal);
  for (const [suite, before] of baseline.runs) {
    const own = testsOfSuite(proposal, tasks, suite);
    if (own.length === 0) continue;
    const run = await checkAffected(
      context,
      [suite, before],
      proposal,
      own,
      suite === first?.[0] ? control : undefined,
    );
    const checked = run ? { proposal, run } : await checkSuite(context, [suite, before], proposal, own);
    proposal = checked.proposal;
    runs.set(suite, checked.run);
  }
  await control?.run;
  return { proposal: await shareOf(proposal, tasks), runs };
}
