import { runSuite } from '../../runners/run.ts';
import { withCards } from '../../verify/proof/card.ts';
import { type ProofRequest, proveTests } from '../../verify/proof/prove.ts';
import { keyOf } from '../../verify/proof/results.ts';
import { mergeCoverage } from '../../coverage/merge.ts';
import { type Attempt, announce, show } from '../attempt.ts';
import { coverageOf, timeLimitAfter } from '../measuring.ts';
import { NOTHING, type NewTest, type Proposal, cutDown, isKept, proposalOf, settle } from '../proposals/proposal.ts';

/** Cuts out the tests that the proof rejects, and gives the others their value cards. Failing tests stay as they are. */
export async function prove(attempt: Attempt, proposal: Proposal): Promise<Proposal> {
  const { session, bench, batch } = attempt;
  const passing = await cutDown(proposal, isKept);
  if (passing.tests.length > 0) {
    announce(attempt, 'proving');
    const baseline = await existingSuite(attempt);
    await show(attempt, passing);
    const verdicts = await proveTests({
      scratch: bench.scratch,
      suite: batch[0].suite,
      targets: batch.map(({ target }) => target),
      tests: passing.tests,
      baseline,
      endToEnd: batch[0].report.tier === 'e2e',
      onProgress: session.audience.detail,
    });
    passing.tests.forEach((test, index) => {
      const verdict = verdicts[index];
      if (verdict?.verdict === 'reject') settle(test, 'reject', verdict.reason, verdict.detail);
      else Object.assign(test.record, { card: verdict?.card, reason: verdict?.reason, detail: verdict?.detail });
    });
  }
  return carded(await cutDown(proposal, ({ record }) => record.verdict !== 'reject'));
}

/** The baseline, together with the tests that were kept for earlier targets. */
async function existingSuite(attempt: Attempt): Promise<ProofRequest['baseline']> {
  const { session, baseline, bench, base, batch } = attempt;
  const [{ suite, target }] = batch;
  const before = baseline.runs.get(suite);
  // What the other suites run says nothing of what these tests do.
  if (batch[0].report.tier === 'e2e') return { tests: before?.tests ?? [], coverage: undefined };
  const isInBrowser = (test: NewTest): boolean =>
    session.document.targets.some((each) => each.target === test.target && each.tier === 'e2e');
  const start = { tests: before?.tests ?? [], coverage: coverageOf(baseline.runs).get(target.file) };
  const files = [...new Set(base.tests.filter((test) => !isInBrowser(test)).map(({ file }) => file))].filter(
    (file) => attempt.suites.suiteOf(file) === suite,
  );
  if (files.length === 0) return start;
  await show(attempt, NOTHING);
  const run = await runSuite(bench.scratch, suite, { files, coverage: true, timeoutMs: timeLimitAfter(before) });
  const parts = [start.coverage, run.coverage?.get(target.file)].filter((part) => part !== undefined);
  return {
    tests: [...start.tests, ...run.tests.filter((result) => !baseline.known.has(keyOf(result)))],
    coverage: run.coverage && mergeCoverage(parts),
  };
}

async function carded({ edits, tests }: Proposal): Promise<Proposal> {
  const withComments = edits.map(async (edit) => {
    const cards = tests.flatMap(({ file, name, lines, record: { card } }) => {
      const line = lines?.[0] ?? lineNaming(edit.after ?? '', name);
      return file === edit.path && card ? { line, card } : [];
    });
    return cards.length > 0 ? { ...edit, after: await withCards(edit.path, edit.after ?? '', cards) } : edit;
  });
  return proposalOf(await Promise.all(withComments), tests);
}

/** Without a grammar, the first line that holds a test's name stands for its declaration, or else the file's first. */
function lineNaming(text: string, name: string): number {
  const named = text.split('\n').findIndex((line) => line.includes(name));
  return named === -1 ? Number(text.startsWith('#!') || text.startsWith('<?')) + 1 : named + 1;
}
