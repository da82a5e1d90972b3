import type { Assignment } from '../assignment.ts';
import { type Proposal, keepOnly } from './proposal.ts';

/** The tests of these targets, with the fixtures and helpers that came with them. */
export async function shareOf(proposal: Proposal, assignments: Assignment[]): Promise<Proposal> {
  const served = assignments.filter(({ target }) => proposal.tests.some((test) => test.target === target.target));
  const { edits, tests } = await keepOnly(proposal, (test) =>
    served.some(({ target }) => target.target === test.target),
  );
  return { edits: edits.filter(({ path }) => served.some(({ paths }) => paths.has(path))), tests };
}
