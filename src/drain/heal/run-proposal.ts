// One run of a proposal's files, and what it says of each new test.
import { languageNameOf, languageOf } from '../../languages/table.ts';
import { blameRefusals } from '../../runners/confinement/alone.ts';
import type { Failure, SuiteRun } from '../../runners/result.ts';
import { runSuite } from '../../runners/run.ts';
import { unbuiltAt } from '../../runners/switches/unbuilt.ts';
import { filesOf, keyOf, resultsOf } from '../../verify/proof/results.ts';
import { type Attempt, enrol, show } from '../attempt.ts';
import { countingTests, timeLimitAfter } from '../copy/measuring.ts';
import { type Proposal, type ProposedTest, holdsLine, newTest, textOf } from '../proposals/proposal.ts';

export interface FailedTest {
  test: ProposedTest;
  failure: Failure;
  /** False when the test never ran to a result of its own, as when its file did not load. */
  own: boolean;
}

export interface ProposalRun {
  /** With the tests that only the runner sees. */
  proposal: Proposal;
  faults: FailedTest[];
  run: SuiteRun;
}

export const SKIPPED: Failure = { category: 'setup', message: 'The runner skipped this test.' };

/** A browser test says what it could not find only when its own time is up. */
const PAGE_WAIT_MS = 60_000;

export async function runProposal(attempt: Attempt, proposed: Proposal): Promise<ProposalRun> {
  const { baseline, bench, batch } = attempt;
  const [{ suite, tier }] = batch;
  const files = [...new Set([...filesOf(proposed.tests), ...unreadableTestFiles(proposed)])];
  await show(attempt, proposed);
  const start = performance.now();
  const run = await runSuite(bench.scratch, suite, {
    files,
    timeoutMs: timeLimitAfter(baseline.runs.get(suite)) + (tier === 'e2e' ? proposed.tests.length * PAGE_WAIT_MS : 0),
    onProgress: countingTests(attempt),
  });
  attempt.lastRun = { edits: proposed.edits, run: { ...run, ms: performance.now() - start } };
  const proposal = { ...proposed, tests: [...proposed.tests, ...undeclared(attempt, proposed, run)] };
  enrol(attempt, proposal.tests);
  const results = proposal.tests.flatMap((test) => resultsOf(test, run.tests, baseline.known));
  await blameRefusals(bench.scratch, suite, run, results, timeLimitAfter(baseline.runs.get(suite)));
  const faults = proposal.tests.flatMap((test) => faultOf(test, run, baseline.known) ?? []);
  return { proposal, faults: run.outcome === 'timed_out' ? blameForHang(proposal, faults, run) : faults, run };
}

/** The first test without a result hung. When all have one, any of them may have kept the runner from ending. */
function blameForHang({ tests }: Proposal, faults: FailedTest[], run: SuiteRun): FailedTest[] {
  const unfinished = faults.find(({ own }) => !own);
  if (unfinished) {
    const line = run.tests.length > 0 ? unfinished.test.lines?.[0] : undefined;
    return faults.map((fault) => (fault === unfinished ? { ...fault, failure: { ...fault.failure, line } } : fault));
  }
  const failure = absenceOf(run, false);
  return tests.map((test) => faults.find((fault) => fault.test === test) ?? { test, failure, own: false });
}

/** In a language without a grammar, the new tests are the results that were not there before. */
function undeclared(attempt: Attempt, proposal: Proposal, { tests }: SuiteRun): ProposedTest[] {
  const { baseline, base, batch } = attempt;
  const files = unreadableTestFiles(proposal);
  const known = [...base.tests, ...proposal.tests];
  const [first] = files;
  if (first === undefined) return [];
  const fileNaming = (name: string): string | undefined =>
    files.find((file) => file.includes(name)) ?? files.find((file) => textOf(proposal, file).includes(name));
  return tests
    .filter((result) => !baseline.known.has(keyOf(result)) && (result.file === '' || files.includes(result.file)))
    .filter((result) => !known.some((test) => resultsOf(test, [result], baseline.known).length > 0))
    .map(({ file, name }) => newTest(batch[0].target.target, file || (fileNaming(name) ?? first), name));
}

function unreadableTestFiles({ edits }: Proposal): string[] {
  return edits.map(({ path }) => path).filter((file) => languageNameOf(file) !== null && !languageOf(file));
}

function faultOf(test: ProposedTest, run: SuiteRun, known: Set<string>): FailedTest | undefined {
  const results = resultsOf(test, run.tests, known);
  const failures = results.flatMap(({ failure }) => failure ?? []);
  // Of a table's rows, one that disagrees about a value decides.
  const failure = failures.find(isMismatch) ?? failures[0];
  if (failure) return { test, failure, own: true };
  const outside = run.loadErrors.find(({ file }) => file === test.file) ?? run.loadErrors.find(({ file }) => !file);
  if (outside) {
    const own = isMismatch(outside.failure) && holdsLine(test, { file: test.file, line: outside.failure.line });
    return { test, failure: own ? outside.failure : withoutBlame(outside.failure), own };
  }
  if (results.some(({ status }) => status === 'passed')) return undefined;
  const why = unbuiltAt(run, test)?.reason;
  if (why) return { test, failure: { category: 'setup', message: `This test was not built: ${why}.` }, own: false };
  return { test, failure: absenceOf(run, results.length > 0), own: false };
}

export function isMismatch({ category }: Failure): boolean {
  return category === 'assertion' || category === 'source-bug';
}

function withoutBlame(failure: Failure): Failure {
  return isMismatch(failure) ? { ...failure, category: 'setup' } : failure;
}

/** Why a test has no result that counts. */
export function absenceOf({ outcome, output, loadErrors: [other] }: SuiteRun, skipped: boolean): Failure {
  const explain = (category: Failure['category'], text: string): Failure => ({
    category,
    message: `${text}\n${output}`.trim(),
  });
  if (outcome === 'timed_out') return explain('timeout', 'The run was stopped at its time limit.');
  if (skipped) return SKIPPED;
  if (other) return withoutBlame(other.failure);
  if (outcome === 'no_results') return explain('setup', 'The runner ended without a result.');
  return explain('setup', 'The runner did not collect this test. Check the name and place of its file.');
}
