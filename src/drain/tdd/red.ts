// With `--tdd` there is nothing to mutate. A test is kept if it loads, and fails for want of the code.
import { commentAbove } from '../../verify/surgery/comment.ts';
import { type Attempt, announce, assignmentOf, show } from '../attempt.ts';
import { setFailingAside } from '../heal/failing.ts';
import { repair } from '../heal/repair.ts';
import { type Fault, runProposal } from '../heal/run-proposal.ts';
import { combined, reworded } from '../proposals/edits.ts';
import {
  NOTHING,
  type NewTest,
  type Proposal,
  cutDown,
  isKept,
  proposalOf,
  sameAs,
  settle,
} from '../proposals/proposal.ts';
import { admit } from '../gate/fence.ts';
import { gate } from '../gate/gate.ts';
import { generate } from '../generate/generate.ts';
import { runsAllowed } from '../heal/heal.ts';
import { placeholderFor } from './placeholders.ts';

const MISSPELT = /^(Reference|Name|Syntax)Error$/;

export async function serveRed(turn: Attempt): Promise<Proposal> {
  await show(turn, NOTHING);
  const edits = combined([...turn.base.edits, ...placeholderFor(turn.bench.scratch.root, turn.batch[0])]);
  const attempt = { ...turn, base: { ...turn.base, edits } };
  const proposed = await admit(attempt, await generate(attempt));
  const gated = proposed && (await gate(attempt, proposed));
  const sorted = gated && (await gate(attempt, await sortOut(attempt, gated)));
  if (!sorted) return NOTHING;
  const red = await cutDown(sorted, isKept);
  const kept = red.tests.length > 0 ? await marked(attempt, red) : NOTHING;
  await setFailingAside(attempt, sorted, kept);
  return kept;
}

async function sortOut(attempt: Attempt, first: Proposal): Promise<Proposal> {
  const reports = attempt.batch.map(({ report }) => report).filter(({ reason }) => reason !== 'cannot_test');
  for (let proposal = first, run = 1; ; run++) {
    announce(attempt, 'running the new tests');
    const { faults, proposal: seen } = await runProposal(attempt, proposal);
    const broken = faults.filter((fault) => isKept(fault.test) && !isRed(fault));
    for (const report of reports) report.iterations = run;
    if (run < runsAllowed(attempt.session) && broken.length > 0) {
      proposal = await repair(attempt, seen, broken);
      continue;
    }
    for (const test of seen.tests.filter(isKept)) {
      const fault = faults.find((each) => sameAs(test)(each.test));
      if (!fault)
        settle(test, 'reject', 'already_passes', 'It passes already, so it cannot tell when the code is written.');
      else if (isRed(fault)) settle(test, 'keep', 'red', fault.failure.message);
      else
        settle(
          test,
          attempt.session.generator.repairs ? 'failing' : 'reject',
          fault.failure.category,
          fault.failure.message,
        );
    }
    return seen;
  }
}

/** Using what a stub returns may crash a test, and that is red too. A wrong import or name would fail for ever. */
function isRed({ own, failure: { category, errorType = '' } }: Fault): boolean {
  return (
    own && (category === 'assertion' || category === 'source-bug' || (category === 'type' && !MISSPELT.test(errorType)))
  );
}

async function marked(attempt: Attempt, { edits, tests }: Proposal): Promise<Proposal> {
  const commentOn = (test: NewTest): string =>
    `Red: written before ${assignmentOf(attempt, test).target.symbol}, and fails until that is implemented.`;
  const withComments = edits.map(async (edit) => {
    const comments = tests.flatMap((test) =>
      test.file === edit.path && test.lines ? { line: test.lines[0], comment: commentOn(test) } : [],
    );
    return comments.length > 0 ? reworded(edit, (text) => commentAbove(edit.path, text, comments)) : edit;
  });
  return proposalOf(await Promise.all(withComments), tests);
}
