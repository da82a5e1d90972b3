// Runs the new tests and has the generator mend those that fail for any reason but a value.
import type { Failure } from '../../runners/result.ts';
import { type Attempt, type AttemptResult, type StageResult, announce, ended } from '../attempt.ts';
import {
  NOTHING,
  type Proposal,
  type ProposedTest,
  holdsLine,
  isKept,
  keepOnly,
  sameAs,
  settle,
} from '../proposals/proposal.ts';
import { failingApart } from './failing.ts';
import { repair } from './repair.ts';
import { type FailedTest, type ProposalRun, SKIPPED, absenceOf, isMismatch, runProposal } from './run-proposal.ts';
import { unreachable } from './seams.ts';

const RUNS_BY_EFFORT = { low: 2, medium: 2, high: 3 };

export function runsAllowed({ request, generator, effort }: Attempt): number {
  return request.heal === 'off' || !generator.repairs ? 1 : RUNS_BY_EFFORT[effort];
}

/** Afterwards every test has passed or has its verdict.  */
export async function heal(attempt: Attempt, first: Proposal): Promise<StageResult> {
  const runs = runsAllowed(attempt);
  let tried = await iterate(attempt, first);
  let confirmed = false;
  for (let run = 1; run < runs && repairable(tried).length > 0; run++) {
    const earlier = tried;
    const repaired = await repair(attempt, earlier.proposal, repairable(earlier));
    if (repaired === earlier.proposal && earlier.run.outcome === 'timed_out') continue;
    tried = await iterate(attempt, repaired);
    const silenced = await compare(earlier, tried);
    if (silenced) {
      const detail = `"${silenced.name}" disagreed with the code about a value, and a repair made that go away.`;
      return ended({ reason: 'mismatch_vanished', detail }, await failingApart(attempt, earlier.proposal, NOTHING));
    }
    confirmed = mismatches(tried).every(({ test }) => mismatches(earlier).some((old) => sameAs(test)(old.test)));
  }
  if (tried.proposal.tests.length === 0) return nothingRan(tried);
  const { proposal } = tried;
  tried = await withoutCulprits(attempt, tried);
  for (const fault of repairable(tried)) await giveUp(attempt, tried, fault);
  if (!confirmed && mismatches(tried).length > 0) {
    announce(attempt, 'confirming a failure');
    await compare(tried, await runProposal(attempt, tried.proposal));
  }
  return proposal;
}

async function iterate(attempt: Attempt, proposal: Proposal): Promise<ProposalRun> {
  announce(attempt, 'running the new tests');
  attempt.log.runs++;
  return settleMismatches(await runProposal(attempt, proposal));
}

function settleMismatches(tried: ProposalRun): ProposalRun {
  for (const { test, failure } of tried.faults.filter((fault) => fault.own && fault.failure.category === 'confined'))
    settle(test, 'reject', 'confined', failure.message);
  for (const { test, failure } of tried.faults.filter((fault) => isKept(fault.test) && isMismatch(fault.failure))) {
    // A value that was recorded a moment ago and differs now is no claim about the product.
    if (test.record.pins) settle(test, 'reject', 'flaky', failure.message);
    else settle(test, 'possible_product_bug', failure.category, failure.message);
    test.evidence.failure = placed(test, failure);
  }
  return tried;
}

/** A test's lines move with every cut, so the failure's line is counted from its start. */
function placed(test: ProposedTest, failure: Failure): ProposedTest['evidence']['failure'] {
  const inside = holdsLine(test, { file: test.file, line: failure.line });
  return { ...failure, offset: inside ? (failure.line ?? 0) - (test.lines?.[0] ?? 0) : 0 };
}

function repairable({ faults }: ProposalRun): FailedTest[] {
  return faults.filter(({ test }) => isKept(test));
}

function mismatches({ faults }: ProposalRun): FailedTest[] {
  return faults.filter(({ test }) => test.record.verdict === 'possible_product_bug');
}

/** Deals with the tests that failed and now pass. Gives one whose disagreement an edit made go away. */
async function compare(earlier: ProposalRun, later: ProposalRun): Promise<ProposedTest | undefined> {
  for (const { test, failure } of earlier.faults.filter(({ own }) => own)) {
    if (later.faults.some((fault) => sameAs(test)(fault.test))) continue;
    const [before, after] = [await textFor(earlier.proposal, test), await textFor(later.proposal, test)];
    if (before === after) {
      settle(test, 'reject', 'flaky', `It failed once and then passed, with the same text: ${failure.message}`);
    } else if (test.record.verdict === 'possible_product_bug') return test;
  }
  return undefined;
}

/** Everything in the proposal that the test depends on. */
async function textFor(proposal: Proposal, test: ProposedTest): Promise<string> {
  return JSON.stringify((await keepOnly(proposal, test.lines ? sameAs(test) : () => true)).edits);
}

/** One test that does not compile keeps its whole file from running. The others get a run without it. */
async function withoutCulprits(attempt: Attempt, tried: ProposalRun): Promise<ProposalRun> {
  const blocked = repairable(tried).filter(({ own }) => !own);
  const culprits: FailedTest[] = [];
  for (const fault of blocked) {
    const isAtFault = holdsLine(fault.test, { file: fault.test.file, line: fault.failure.line });
    if (isAtFault || (await unreachable(attempt, tried.proposal, fault))) culprits.push(fault);
  }
  if (culprits.length === 0 || culprits.length === blocked.length) return tried;
  for (const fault of culprits) await giveUp(attempt, tried, fault);
  const rest = await keepOnly(tried.proposal, (test) => !culprits.some((fault) => sameAs(test)(fault.test)));
  return withoutCulprits(attempt, settleMismatches(await runProposal(attempt, rest)));
}

async function giveUp(attempt: Attempt, { proposal }: ProposalRun, fault: FailedTest): Promise<void> {
  const { test, failure } = fault;
  const seam = await unreachable(attempt, proposal, fault);
  const isFailing = attempt.generator.repairs && failure !== SKIPPED;
  if (seam) settle(test, 'reject', 'needs_seam', seam);
  else settle(test, isFailing ? 'failing' : 'reject', failure.category, failure.message);
}

function nothingRan({ run }: ProposalRun): AttemptResult {
  const cause = ['passed', 'no_tests'].includes(run.outcome) ? '' : ` ${absenceOf(run, false).message}`;
  return ended({ reason: 'no_new_test', detail: `What the generator wrote holds no new test.${cause}` });
}
