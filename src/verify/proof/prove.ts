// The proof: a test is kept only if it passes every time, and catches a fault that the suite misses.
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import type { Suite } from '../../runners/runner.ts';
import type { Scratch } from '../../runners/scratch/scratch.ts';
import { Bench, type TimedRun } from './bench.ts';
import { brokenCopy } from './canary.ts';
import type { PriorSuite } from './existing.ts';
import { MutationRounds } from './mutation.ts';
import { checkStability } from './stability.ts';
import { type CandidateTest, type ProofTarget, type ProofVerdict, unstable } from './verdict.ts';

export interface ProofRequest {
  /** The new tests are written in it. Its production code is left as it was found. */
  scratch: Scratch;
  suite: Suite;
  /** All in one file. */
  targets: ProofTarget[];
  /** Each has passed once. Of two that protect the same, the earlier is kept. */
  tests: CandidateTest[];
  /** A run of their files as they are now, which counts as the first of the five. */
  firstRun?: TimedRun | undefined;
  /** The suite without the new tests. Tests kept for earlier targets are part of it. */
  baseline: PriorSuite & {
    /** Of the targets' file. */
    coverage: FileCoverage | undefined;
  };
  /** How long the existing tests may run for one target. Without it, long enough for any but a hopeless case. */
  patienceMs?: number | undefined;
  /** The tests drive a running application, so there is no line coverage, and each mutant is dear. */
  endToEnd?: boolean;
  onProgress?: (text: string) => void;
}

/** A verdict for each test, in their order. Throws `scratch_broken` when the tests do not run the copy's code. */
export async function proveTests(request: ProofRequest): Promise<ProofVerdict[]> {
  const { scratch, suite, tests, baseline, patienceMs, endToEnd, onProgress: say = () => undefined } = request;
  const [first, ...others] = request.targets;
  if (!first || tests.length === 0) return [];
  const bench = new Bench(scratch, suite);
  try {
    const stability = await checkStability(bench, tests, baseline.tests, say, request.firstRun);
    const rounds = new MutationRounds(bench, stability, { baseline, patienceMs, endToEnd, say });
    for (const [test, { trouble }] of stability.tallies) {
      if (trouble !== undefined) rounds.verdicts.set(test, unstable(trouble));
    }
    const stable = tests.filter((test) => rounds.isOpen(test));
    const reach = stable.length > 0 && (await rounds.tryFile([first, ...others], stable, baseline.coverage));
    if (reach === 'elsewhere') throw brokenCopy(first.file);
    return tests.map((test) => rounds.verdicts.get(test) as ProofVerdict);
  } finally {
    await bench.close();
  }
}
