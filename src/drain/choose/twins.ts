// A function whose test is there and does not run needs that test back, and no second one.
import type { Suite } from '../../runners/runner.ts';
import { measuredBody } from '../../targets/gaps.ts';
import { describeIdleTests, idleTestsReader } from '../../targets/idle-tests.ts';
import type { Target } from '../../targets/target.ts';
import { unrunTestsIn } from '../../verify/proof/unrun.ts';
import type { Baseline } from '../baseline/baseline.ts';
import type { SuiteContext } from '../context.ts';

/** Only where the evidence is clear: no test enters the function, and one that the baseline left out names it. */
export async function whyTwin(
  { project: { repository }, suites }: SuiteContext,
  { snapshot, runs }: Baseline,
  suite: Suite,
  { file, symbol, lines: [start, end] }: Target,
): Promise<string | undefined> {
  const coverage = await snapshot.coverageOf(file);
  if (symbol === null || !coverage || measuredBody(coverage, { start, end }) !== 'never ran') return undefined;
  const aimed = suites.testFilesOf(suite).filter((test) => snapshot.isAimedAt(test, file));
  const unrun = await unrunTestsIn(repository.root, snapshot, aimed, [...runs.values()]);
  if (unrun.size === 0) return undefined;
  const idle = await idleTestsReader(repository, snapshot, unrun).of(file);
  const naming = idle.filter((test) => unrun.has(test.file)).map((test) => ({ ...test, isWholeFile: false }));
  const evidence = describeIdleTests(symbol, naming, false);
  return evidence && `${evidence}, so heal writes no duplicate of it. Name the function to get a new test anyway.`;
}
