import type { Suite } from '../../runners/runner.ts';
import { filesOf } from '../../verify/proof/results.ts';
import type { Assignment } from '../assignment.ts';
import { checkAffected, startControl } from './affected.ts';
import { answerComplaints } from './complaints.ts';
import { format } from './format.ts';
import { checkSuite } from './whole-suite.ts';
import type { Workbench } from '../copy/workbench.ts';
import type { Gauge, MeasuredRun } from '../copy/measuring.ts';
import { shareOf, testsOfSuite } from '../proposals/shares.ts';
import type { Proposal } from '../proposals/proposal.ts';
import { checkBeside } from './beside.ts';
import type { Baseline } from '../baseline/baseline.ts';

/** The tests that are fit to land, and each suite's run with them. */
export interface Harvest {
  proposal: Proposal;
  runs: Map<Suite, MeasuredRun>;
}

/** The project's formatter, linters and type checkers, then its suite. `spare` is another copy that is idle. */
export async function check(
  gauge: Gauge,
  baseline: Baseline,
  assignments: Assignment[],
  kept: Proposal,
  spare?: Workbench,
): Promise<Harvest> {
  const runs = new Map(baseline.runs);
  if (kept.tests.length === 0) return { proposal: kept, runs };
  const fit = await checkBeside(gauge, baseline, assignments, kept);
  const [first] = [...runs].filter(([suite]) => testsOfSuite(fit, assignments, suite).length > 0);
  const control =
    spare && first && startControl({ ...gauge, bench: spare }, first, fit, testsOfSuite(fit, assignments, first[0]));
  const formatted = await format(gauge, fit);
  const testFiles = filesOf([...runs.values()].flatMap(({ tests }) => tests));
  let proposal = await answerComplaints(gauge, formatted, testFiles);
  if (proposal !== formatted) proposal = await format(gauge, proposal);
  for (const [suite, before] of baseline.runs) {
    const own = testsOfSuite(proposal, assignments, suite);
    if (own.length === 0) continue;
    const run = await checkAffected(gauge, [suite, before], proposal, own, suite === first?.[0] ? control : undefined);
    const checked = run ? { proposal, run } : await checkSuite(gauge, [suite, before], proposal, own);
    proposal = checked.proposal;
    runs.set(suite, checked.run);
  }
  await control?.run;
  return { proposal: await shareOf(proposal, assignments), runs };
}
