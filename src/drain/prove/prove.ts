import { isDeepStrictEqual } from 'node:util';
import { FILE_OPENING } from '../../languages/lexical.ts';
import { withCards, withSummaries } from '../../verify/proof/card.ts';
import { proveTests } from '../../verify/proof/prove.ts';
import type { ProofVerdict } from '../../verify/proof/verdict.ts';
import { type Attempt, announce, show } from '../attempt.ts';
import { patienceWith } from '../choose/patience.ts';
import { type Proposal, type ProposedTest, annotated, cutDown, isKept, settle, textOf } from '../proposals/proposal.ts';
import { existingSuite } from './kept-runs.ts';

/** Cuts out the tests that the proof rejects, and gives the others their value cards. Failing tests stay as they are. */
export async function prove(attempt: Attempt, proposal: Proposal): Promise<Proposal> {
  const passing = await cutDown(proposal, isKept);
  if (passing.tests.length > 0) {
    const subject = [
      attempt.baseline.fingerprint,
      passing.edits,
      passing.tests.map(({ name, target }) => [name, target]),
    ];
    const verdicts = await attempt.journal.proved(subject, () => verdictsOn(attempt, passing));
    passing.tests.forEach((test, index) => {
      const verdict = verdicts[index];
      if (verdict?.verdict === 'reject') settle(test, 'reject', verdict.reason, verdict.detail);
      else Object.assign(test.record, { card: verdict?.card, reason: verdict?.reason, detail: verdict?.detail });
    });
  }
  return carded(attempt, await cutDown(proposal, ({ record }) => record.verdict !== 'reject'));
}

async function verdictsOn(attempt: Attempt, passing: Proposal): Promise<ProofVerdict[]> {
  const { bench, batch, lastRun } = attempt;
  announce(attempt, 'proving');
  const baseline = await existingSuite(attempt);
  await show(attempt, passing);
  return proveTests({
    scratch: bench.scratch,
    suite: batch[0].suite,
    targets: batch.map(({ target }) => target),
    tests: passing.tests,
    firstRun: isDeepStrictEqual(lastRun?.edits, passing.edits) ? lastRun?.run : undefined,
    baseline,
    patienceMs: patienceWith(
      attempt.generator,
      batch.some(({ named }) => named),
    ),
    endToEnd: batch[0].tier === 'e2e',
    onProgress: attempt.reporter.detail,
  });
}

function carded({ project }: Attempt, proposal: Proposal): Promise<Proposal> {
  const lineOf = ({ file, name, lines }: ProposedTest): number =>
    lines?.[0] ?? lineNaming(textOf(proposal, file), name);
  return annotated(
    proposal,
    (test) => test.record.card && { line: lineOf(test), card: test.record.card, pins: test.record.pins !== undefined },
    project.config.tests.comment === 'card' ? withCards : withSummaries,
  );
}

/** Without a grammar, the first line that holds a test's name stands for its declaration, or else the file's first. */
function lineNaming(text: string, name: string): number {
  const named = text.split('\n').findIndex((line) => line.includes(name));
  return named === -1 ? Number(FILE_OPENING.test(text)) + 1 : named + 1;
}
