import { counted } from '../../system/wording.ts';
import type { Attempt } from '../attempt.ts';
import { type Proposal, cutDown, isKept, settle } from '../proposals/proposal.ts';

/** Cuts out the new tests that could protect nothing. Undefined when that leaves none. */
export async function gate(attempt: Attempt, proposal: Proposal): Promise<Proposal | undefined> {
  enforceCap(attempt, proposal);
  const rest = await cutDown(proposal, ({ record }) => record.verdict !== 'reject');
  return proposal.tests.length > 0 && rest.tests.length === 0 ? undefined : rest;
}

function enforceCap({ session, batch }: Attempt, { tests }: Proposal): void {
  const cap = session.project.config.tests.generation_cap;
  for (const { target } of batch) {
    // A test that only the runner sees cannot be cut out alone.
    const own = tests.filter((test) => test.target === target.target && test.lines && isKept(test));
    for (const test of own.slice(cap)) {
      settle(test, 'reject', 'over_cap', `tests.generation_cap allows ${counted(cap, 'test')} for a target.`);
    }
  }
}
