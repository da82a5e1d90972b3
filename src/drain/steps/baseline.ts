// Fresh coverage, and the tests that fail before any is written.
import type { Snapshot } from '../../indexer/snapshot.ts';
import { takeSnapshot } from '../../indexer/take-snapshot.ts';
import { fullNameOf } from '../../runners/result.ts';
import type { Suite } from '../../runners/runner.ts';
import { HealError } from '../../system/errors.ts';
import { type Gauge, type Measurement, coverageOf, measure, suiteName } from '../measuring.ts';
import { keyOf } from '../../verify/proof/results.ts';
import { note } from '../session.ts';

export interface Baseline {
  /** Of the user's tree, with the coverage just measured. */
  snapshot: Snapshot;
  runs: Map<Suite, Measurement>;
  /** The keys of the tests that were there. */
  known: Set<string>;
}

/** A suite that cannot be measured is noted, and its targets are left out. With none measured, the drain cannot run. */
export async function takeBaseline(gauge: Gauge, wanted: Suite[]): Promise<Baseline> {
  const { session } = gauge;
  const runs = new Map<Suite, Measurement>();
  const problems: HealError[] = [];
  for (const suite of wanted) {
    session.audience.step(`Measuring the suite (${suiteName(suite)})`);
    try {
      runs.set(suite, usable(suite, await measure(gauge, suite, [])));
    } catch (error) {
      if (!(error instanceof HealError)) throw error;
      problems.push(error);
    }
  }
  if (runs.size === 0 && problems[0]) throw problems[0];
  for (const { message, hint } of problems) note(session, `${message.split('\n', 1)[0]} ${hint}`);
  session.document.already_failing = [...runs.values()].flatMap(failingIn);
  const snapshot = await takeSnapshot(session.project, {
    coverage: coverageOf(runs),
    onProgress: session.audience.detail,
  });
  return { snapshot, runs, known: new Set([...runs.values()].flatMap(({ tests }) => tests.map(keyOf))) };
}

export function failingIn({ tests, loadErrors }: Measurement): { file: string; test: string }[] {
  return [
    ...loadErrors.map(({ file }) => ({ file, test: '(outside any test)' })),
    ...tests.filter(({ status }) => status === 'failed').map((test) => ({ file: test.file, test: fullNameOf(test) })),
  ];
}

function usable(suite: Suite, run: Measurement): Measurement {
  if (run.coverage) return run;
  const what = { timed_out: 'did not end', no_results: 'ended without a result' }[run.outcome as string];
  throw new HealError(
    'baseline_failed',
    `The suite (${suiteName(suite)}) ${what ?? 'gave no coverage'} in the scratch copy.\n${run.output}`.trim(),
    'Check it with `heal coverage`. If it needs a build or an ignored file, set tests.setup or tests.copy in heal.toml.',
  );
}
