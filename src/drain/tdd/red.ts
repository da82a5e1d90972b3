// With `--tdd` there is nothing to mutate. A test is kept if it loads, and fails for want of the code.
import { MISSPELT } from '../../languages/lexical.ts';
import { commentAbove } from '../../verify/surgery/comment.ts';
import { type Attempt, announce, show, taskOf } from '../attempt.ts';
import { runsAllowed } from '../heal/heal.ts';
import { repair } from '../heal/repair.ts';
import { type FailedTest, runProposal } from '../heal/run-proposal.ts';
import { combined } from '../proposals/edits.ts';
import { NOTHING, type Proposal, type ProposedTest, annotated, isKept, sameAs, settle } from '../proposals/proposal.ts';
import { placeholderFor } from './placeholders.ts';

export async function withPlaceholder(attempt: Attempt): Promise<Attempt> {
  const { base, bench, batch } = attempt;
  await show(attempt, NOTHING);
  return {
    ...attempt,
    base: { ...base, edits: combined([...base.edits, ...(await placeholderFor(bench.scratch.root, batch[0]))]) },
  };
}

export async function sortOut(attempt: Attempt, first: Proposal): Promise<Proposal> {
  for (let proposal = first, run = 1; ; run++) {
    announce(attempt, 'running the new tests');
    const { faults, proposal: seen } = await runProposal(attempt, proposal);
    const broken = faults.filter((fault) => isKept(fault.test) && !isRed(fault));
    attempt.log.runs++;
    if (run < runsAllowed(attempt) && broken.length > 0) {
      proposal = await repair(attempt, seen, broken);
      continue;
    }
    for (const test of seen.tests.filter(isKept)) {
      const fault = faults.find((each) => sameAs(test)(each.test));
      if (!fault)
        settle(test, 'reject', 'already_passes', 'It passes already, so it cannot tell when the code is written.');
      else if (isRed(fault)) settle(test, 'keep', 'red', fault.failure.message);
      else
        settle(test, attempt.generator.repairs ? 'failing' : 'reject', fault.failure.category, fault.failure.message);
    }
    return seen;
  }
}

/** Using what a stub returns may crash a test, and that is red too. A wrong import or name would fail for ever. */
function isRed({ own, failure: { category, errorType = '' } }: FailedTest): boolean {
  return (
    own && (category === 'assertion' || category === 'source-bug' || (category === 'type' && !MISSPELT.test(errorType)))
  );
}

export function marked(attempt: Attempt, proposal: Proposal): Promise<Proposal> {
  const commentOn = (test: ProposedTest): string =>
    `Red: written before ${taskOf(attempt.batch, test).target.symbol}, and fails until that is implemented.`;
  return annotated(proposal, (test) => test.lines && { line: test.lines[0], comment: commentOn(test) }, commentAbove);
}
