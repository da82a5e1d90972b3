import { readTextIn } from '../system/files.ts';
import type { SuiteRun } from './result.ts';
import { runSuite } from './run.ts';
import type { RunRequest, Suite, Tree } from './runner.ts';
import { RUNNERS } from './runners.ts';

/**
 * Runs a suite with coverage, and lists each of `sources` that no test loads as never run, unless the project's
 * coverage settings leave it out. A run that ended early says nothing of what its tests would have loaded.
 */
export async function measureSuite(
  tree: Tree,
  suite: Suite,
  sources: readonly string[],
  request: RunRequest = {},
): Promise<SuiteRun> {
  const run = await runSuite(tree, suite, { ...request, coverage: true });
  if (run.outcome === 'no_results' || run.outcome === 'timed_out') return { ...run, coverage: undefined };
  if (!run.coverage && run.outcome !== 'no_tests') return run;
  const coverage = new Map(run.coverage);
  for (const file of sources.filter((each) => !coverage.has(each) && !run.excludes?.(each))) {
    const text = readTextIn(tree.root, file);
    const lines = text === undefined ? undefined : await RUNNERS[suite.runner].unloaded?.(file, text, run.hints);
    if (lines) coverage.set(file, lines);
  }
  return { ...run, coverage };
}
