import { counted } from '../../system/wording.ts';
import { objectionTo } from '../../verify/gate/objection.ts';
import { openGate } from '../../verify/gate/open.ts';
import { type TestVerdict, verdictOn } from '../../verify/gate/verdict.ts';
import { filesOf } from '../../verify/proof/results.ts';
import { type Attempt, type StageResult, ended, show } from '../attempt.ts';
import { type Proposal, type ProposedTest, cutDown, isKept, settle, textOf } from '../proposals/proposal.ts';

/** Cuts out the new tests that could protect nothing. The attempt ends if that leaves none. */
export async function gate(attempt: Attempt, proposal: Proposal): Promise<StageResult> {
  const { bench, base } = attempt;
  await show(attempt, proposal);
  const added = [...base.edits, ...proposal.edits].map(({ path }) => path);
  const judge = await openGate(attempt.project, bench.scratch.root, added);
  for (const file of filesOf(proposal.tests)) {
    const judged = await judge(file, textOf(proposal, file));
    for (const test of proposal.tests.filter((each) => each.file === file && isKept(each))) {
      const verdict = verdictOn(judged, test);
      if (verdict && verdict.verdict !== 'unchecked') apply(test, verdict);
    }
  }
  enforceCap(attempt, proposal);
  const rest = await cutDown(proposal, ({ record }) => record.verdict !== 'reject');
  return proposal.tests.length > 0 && rest.tests.length === 0 ? ended() : rest;
}

function apply(test: ProposedTest, verdict: TestVerdict): void {
  if (!verdict.rule) test.record.stars = verdict.stars;
  const objection = objectionTo(verdict);
  if (objection) settle(test, 'reject', objection.reason, objection.detail);
}

function enforceCap({ project, batch }: Attempt, { tests }: Proposal): void {
  const cap = project.config.tests.generation_cap;
  for (const { target } of batch) {
    // A test that only the runner sees cannot be cut out alone.
    const own = tests.filter((test) => test.target === target.target && test.lines && isKept(test));
    for (const test of own.slice(cap)) {
      settle(test, 'reject', 'over_cap', `tests.generation_cap allows ${counted(cap, 'test')} for a target.`);
    }
  }
}
