import type { Failure, SuiteRun, TestResult } from '../result.ts';
import { runSuite } from '../run.ts';
import type { Suite, Tree } from '../runner.ts';

/** Each costs a run. */
const MOST_TRIED = 10;

/**
 * Code may swallow a refusal, and its test then fails on a value. Only a run of that test alone shows whose the refusal
 * was. Those of `failed` for which it does get the failure `confined`.
 */
export async function blameRefusals(
  tree: Tree,
  suite: Suite,
  run: SuiteRun,
  failed: TestResult[],
  timeoutMs: number,
): Promise<void> {
  const isOpen = ({ failure }: { failure?: Failure }): boolean =>
    failure !== undefined && failure.category !== 'confined';
  for (const test of run.refusals ? failed.filter(isOpen).slice(0, MOST_TRIED) : []) {
    const alone = await runSuite(tree, suite, { files: [test.file], names: [test.name], timeoutMs });
    test.failure = alone.tests.find(({ failure }) => failure?.category === 'confined')?.failure ?? test.failure;
  }
}
