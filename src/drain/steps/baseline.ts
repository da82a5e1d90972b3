// Fresh coverage, and the tests that fail before any is written.
import type { Snapshot } from '../../indexer/snapshot.ts';
import { takeSnapshot } from '../../indexer/take-snapshot.ts';
import { fullNameOf } from '../../runners/result.ts';
import type { Suite } from '../../runners/runner.ts';
import { groupBy } from '../../system/collections.ts';
import { treeStateOf } from '../../store/tree-state.ts';
import { HealError } from '../../system/errors.ts';
import { type Gauge, type MeasuredRun, coverageOf, measure, suiteName } from '../measuring.ts';
import { keyOf } from '../../verify/proof/results.ts';
import { note } from '../session.ts';

export interface Baseline {
  /** Of the user's tree, with the coverage just measured. */
  snapshot: Snapshot;
  /** Of the user's tree when it was copied. */
  fingerprint: string;
  runs: Map<Suite, MeasuredRun>;
  /** The keys of the tests that were there. */
  known: Set<string>;
}

/** A suite that cannot be measured is noted, and its targets are left out. With none measured, the drain cannot run. */
export async function takeBaseline(gauge: Gauge, wanted: Suite[]): Promise<Baseline> {
  const { session } = gauge;
  const { fingerprint } = await treeStateOf(session.project.repository);
  const runs = new Map<Suite, MeasuredRun>();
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
  for (const [hint, alike] of groupBy(problems, (problem) => problem.hint)) {
    note(session, [...alike.map(({ message }) => message.split('\n', 1)[0]), hint].join(' '));
  }
  session.document.already_failing = [...runs.values()].flatMap(failingIn);
  const snapshot = await takeSnapshot(session.project, {
    coverage: coverageOf(runs),
    onProgress: session.audience.detail,
  });
  return { snapshot, fingerprint, runs, known: new Set([...runs.values()].flatMap(({ tests }) => tests.map(keyOf))) };
}

export function failingIn({ tests, loadErrors }: MeasuredRun): { file: string; test: string }[] {
  return [
    ...loadErrors.map(({ file }) => ({ file, test: '(outside any test)' })),
    ...tests.filter(({ status }) => status === 'failed').map((test) => ({ file: test.file, test: fullNameOf(test) })),
  ];
}

function usable(suite: Suite, run: MeasuredRun): MeasuredRun {
  if (run.coverage) return run;
  const what = { timed_out: 'did not end', no_results: 'ended without a result' }[run.outcome as string];
  throw new HealError(
    'baseline_failed',
    `The suite (${suiteName(suite)}) ${what ?? 'gave no coverage'} in the scratch copy.\n${run.output}`.trim(),
    'Check it with `heal coverage`. If it needs a build or an ignored file, set tests.setup or tests.copy in heal.toml.',
  );
}
