// Base control: how the tests do on the production code of another commit.
import { languageOf } from '../../../languages/table.ts';
import type { SuiteRun } from '../../../runners/result.ts';
import { runSuite } from '../../../runners/run.ts';
import type { Suite } from '../../../runners/runner.ts';
import type { Scratch } from '../../../runners/scratch/scratch.ts';
import { healErrorOf } from '../../../system/errors.ts';
import { filesOf, resultsOf } from '../results.ts';
import { failureIn } from '../roster.ts';
import { troubleOf } from '../stability.ts';
import { revertTo } from './base-tree.ts';
import type { BaseResult, WrittenTest } from './report.ts';

const BUDGET_SECONDS = 90;

/** It leaves the copy at the commit. */
export async function controlAtBase(
  scratch: Scratch,
  commit: string,
  groups: Map<Suite, WrittenTest[]>,
): Promise<void> {
  const all = [...groups.values()].flat();
  const [first] = groups.keys();
  if (!first) return;
  await revertTo(scratch, commit, first.isTest, filesOf(all));
  const start = Date.now();
  const unbuilt = await scratch.build();
  const timeoutMs = BUDGET_SECONDS * 1000 - (Date.now() - start);
  for (const [suite, tests] of groups) {
    const request = { files: filesOf(tests), timeoutMs };
    const run =
      unbuilt === undefined
        ? await runSuite(scratch, suite, request).catch(healErrorOf)
        : { message: 'tests.setup failed there.' };
    for (const test of tests) test.entry.base = 'message' in run ? unavailable(run.message) : await resultOf(test, run);
  }
}

async function resultOf(test: WrittenTest, run: SuiteRun): Promise<BaseResult> {
  const results = resultsOf(test, run.tests, new Set()).filter(({ status }) => status !== 'skipped');
  const failure = failureIn(results);
  const reason = troubleOf(test, results.length > 0 ? results : undefined, run);
  if (reason === undefined) return { result: 'pass' };
  const lacksName = (await languageOf(test.file)?.authoring())?.lacksName;
  if (failure && failure.category !== 'import' && !lacksName?.test(failure.message)) return { result: 'fail', reason };
  if (!failure && run.outcome === 'timed_out') return unavailable(`It did not end within ${BUDGET_SECONDS} seconds.`);
  return unavailable(`It cannot load there: ${reason}`);
}

function unavailable(reason: string): BaseResult {
  return { result: 'unavailable', reason };
}
