// Whether any test notices a change in behaviour: whether it passes on one side of the change and not on the other.
import { shortfallOf } from '../../runners/measurement.ts';
import type { SuiteRun } from '../../runners/result.ts';
import type { Suite } from '../../runners/runner.ts';
import type { Scratch } from '../../runners/scratch/scratch.ts';
import type { FailingTest } from '../../verify/mutation/document.ts';
import { Bench, type Variant } from '../../verify/proof/bench.ts';
import { SUITE_LIMIT_MS } from '../../verify/proof/group.ts';
import { filesOf, keyOf } from '../../verify/proof/results.ts';

/**
 * For each of `undone`, which is today's code less one change: a test that notices, or null for none. Undefined when
 * the suite cannot say. `base` holds the base's code with today's tests.
 */
export async function noticersOf(
  scratch: Scratch,
  base: Scratch,
  suite: Suite,
  undone: Variant[],
): Promise<(FailingTest | null)[] | undefined> {
  const [bench, baseBench] = [new Bench(scratch, suite), new Bench(base, suite)];
  const request = { timeoutMs: SUITE_LIMIT_MS };
  try {
    const today = await bench.run(undefined, request, 'fresh');
    if (shortfallOf(today)) return undefined;
    const suspects = flipped(today, await baseBench.run(undefined, { timeoutMs: 60_000 + 10 * today.ms }, 'fresh'));
    const files = filesOf(suspects).includes('') ? undefined : filesOf(suspects);
    const noticers = [];
    for (const variant of undone) {
      const run = suspects.length > 0 && (await bench.run(variant, { files, timeoutMs: 60_000 + 10 * today.ms }));
      const own = run ? flipped(today, run) : [];
      noticers.push(
        own.find(({ file, name }) => suspects.some((each) => each.file === file && [name, ''].includes(each.name))) ??
          null,
      );
    }
    return noticers;
  } finally {
    await bench.close();
    await baseBench.close();
  }
}

function flipped(one: SuiteRun, other: SuiteRun): FailingTest[] {
  const statuses = new Map(one.tests.map((test) => [keyOf(test), test.status]));
  const tests = other.tests.filter(
    (test) => [test.status, statuses.get(keyOf(test))].sort().join() === 'failed,passed',
  );
  const unloaded = other.loadErrors.filter(({ file }) => !one.loadErrors.some((each) => each.file === file));
  const hung = other.outcome === 'timed_out' ? [{ file: '', name: '' }] : [];
  return [
    ...tests.map(({ file, name }) => ({ file, name })),
    ...unloaded.map(({ file }) => ({ file, name: '' })),
    ...hung,
  ];
}
