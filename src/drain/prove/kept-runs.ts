// The tests kept for earlier targets are part of the existing suite. Each version of their files is measured only once.
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { mergeCoverage } from '../../coverage/merge.ts';
import { runSuite } from '../../runners/run.ts';
import type { Target } from '../../targets/target.ts';
import { holds } from '../../verify/mutants/source.ts';
import type { ProofRequest } from '../../verify/proof/prove.ts';
import { filesOf, keyOf } from '../../verify/proof/results.ts';
import { type Attempt, type KeptRun, show } from '../attempt.ts';
import { coverageOf, timeLimitAfter } from '../copy/measuring.ts';
import { NOTHING, type ProposedTest, textOf } from '../proposals/proposal.ts';

/** The baseline, together with the tests that were kept for earlier targets. */
export async function existingSuite(attempt: Attempt): Promise<ProofRequest['baseline']> {
  const { baseline, batch } = attempt;
  const [{ suite, target, tier }] = batch;
  const { tests = [], milliseconds: ms = 0 } = baseline.runs.get(suite) ?? {};
  // What the other suites run says nothing of what these tests do.
  if (tier === 'e2e') return { tests, ms, coverage: undefined };
  const kept = await runsOfKept(attempt);
  const measured = kept.filter(({ run }) => run.coverage);
  const parts = [coverageOf(baseline.runs), ...measured.map(({ run }) => run.coverage)].flatMap(
    (coverage) => coverage?.get(target.file) ?? [],
  );
  const isNear = ({ run }: KeptRun): boolean =>
    batch.some((each) => enters(run.coverage?.get(target.file), each.target));
  const filesIn = (runs: KeptRun[]): string[] => runs.flatMap(({ texts }) => [...texts.keys()]);
  return {
    tests: [...tests, ...kept.flatMap(({ run }) => run.tests.filter((result) => !baseline.known.has(keyOf(result))))],
    ms,
    coverage: measured.length === kept.length && parts.length > 0 ? mergeCoverage(parts) : undefined,
    reach: { near: filesIn(measured.filter(isNear)), far: filesIn(measured.filter((each) => !isNear(each))) },
  };
}

/** Runs that between them hold each kept test file once, as it is now. */
async function runsOfKept(attempt: Attempt): Promise<KeptRun[]> {
  const { baseline, bench, base, batch, suites, keptRuns } = attempt;
  const [{ suite }] = batch;
  const isInBrowser = (test: ProposedTest): boolean =>
    attempt.tasks.some((each) => each.target.target === test.target && each.tier === 'e2e');
  const files = filesOf(base.tests.filter((test) => !isInBrowser(test)));
  const missing = new Map(
    files.filter((file) => suites.suiteOf(file) === suite).map((file) => [file, textOf(base, file)]),
  );
  const runs: KeptRun[] = [];
  for (const kept of keptRuns) {
    if (![...kept.texts].every(([file, text]) => missing.get(file) === text)) continue;
    runs.push(kept);
    for (const file of kept.texts.keys()) missing.delete(file);
  }
  if (missing.size === 0) return runs;
  await show(attempt, NOTHING);
  const timeoutMs = timeLimitAfter(baseline.runs.get(suite));
  const run = await runSuite(bench.scratch, suite, { files: [...missing.keys()], coverage: true, timeoutMs });
  const latest = { texts: missing, run };
  keptRuns.push(latest);
  return [...runs, latest];
}

/** The line that declares a function runs when its file loads. */
function enters(coverage: FileCoverage | undefined, { symbol, lines: [first, last] }: Target): boolean {
  const body: [number, number] = [symbol === null ? first : Math.min(first + 1, last), last];
  return coverage?.hitLines.some((line) => holds(body, line)) ?? false;
}
