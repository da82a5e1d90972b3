import type { Suite } from '../../runners/runner.ts';
import { filesOf } from '../../verify/proof/results.ts';
import type { Assignment } from '../assignment.ts';
import { answerComplaints } from '../checking/complaints.ts';
import { format } from '../checking/format.ts';
import { checkSuite } from '../checking/whole-suite.ts';
import type { Gauge, MeasuredRun } from '../measuring.ts';
import { shareOf, testsOfSuite } from '../proposals/shares.ts';
import type { Proposal } from '../proposals/proposal.ts';
import { checkBeside } from '../tiers/beside.ts';
import type { Baseline } from './baseline.ts';

/** The tests that are fit to land, and each suite's run with them. */
export interface Harvest {
  proposal: Proposal;
  runs: Map<Suite, MeasuredRun>;
}

/** The project's formatter, linters and type checkers, then its whole suite. */
export async function check(
  gauge: Gauge,
  baseline: Baseline,
  assignments: Assignment[],
  kept: Proposal,
): Promise<Harvest> {
  const runs = new Map(baseline.runs);
  if (kept.tests.length === 0) return { proposal: kept, runs };
  const formatted = await format(gauge, await checkBeside(gauge, baseline, assignments, kept));
  const testFiles = filesOf([...runs.values()].flatMap(({ tests }) => tests));
  let proposal = await answerComplaints(gauge, formatted, testFiles);
  if (proposal !== formatted) proposal = await format(gauge, proposal);
  for (const [suite, before] of baseline.runs) {
    const own = testsOfSuite(proposal, assignments, suite);
    if (own.length === 0) continue;
    const checked = await checkSuite(gauge, [suite, before], proposal, own);
    proposal = checked.proposal;
    runs.set(suite, checked.run);
  }
  return { proposal: await shareOf(proposal, assignments), runs };
}
