import type { Suite } from '../../runners/runner.ts';
import { RUNNERS } from '../../runners/runners.ts';
import { HealError } from '../../system/errors.ts';
import { keyOf } from '../../verify/proof/results.ts';
import type { RunContext } from '../context.ts';
import { measure, suiteName } from '../copy/measuring.ts';
import { type DrainTask, isOpen } from '../task.ts';
import { type Baseline, failingIn } from './baseline.ts';

/** An e2e suite is slow and measures no lines, so it joins the baseline only once a target needs it. */
export async function addBrowserBaselines(
  context: RunContext,
  baseline: Baseline,
  tasks: DrainTask[],
): Promise<DrainTask[]> {
  const waiting = tasks.filter((task) => isOpen(task) && !baseline.runs.has(task.suite));
  const problems = new Map<Suite, HealError>();
  for (const suite of new Set(waiting.map((each) => each.suite))) {
    context.reporter.step(`Running the suite (${suiteName(suite)})`);
    const run = await measure(context, suite, []);
    const general = (
      run.loadErrors.find(({ file }) => file === '') ??
      run.tests.find(({ failure }) => RUNNERS[suite.runner].endToEnd?.noBrowser.test(failure?.message ?? ''))
    )?.failure?.message;
    if (general === undefined && run.coverage) {
      baseline.runs.set(suite, run);
      for (const test of run.tests) baseline.known.add(keyOf(test));
      context.reporter.emit({ type: 'already_failing', tests: failingIn(run) });
      continue;
    }
    const problem = new HealError(
      'baseline_failed',
      `The suite (${suiteName(suite)}) cannot run in the scratch copy: ${general ?? run.output}`,
      'If the application needs a build, set tests.setup. --tier unit,integration does without it.',
    );
    problems.set(suite, problem);
  }
  const [first] = problems.values();
  if (first && tasks.every((task) => !isOpen(task) || problems.has(task.suite))) throw first;
  return tasks.map((task) => {
    const problem = isOpen(task) && problems.get(task.suite);
    return problem ? { ...task, stop: { reason: 'no_runner', detail: `${problem.message} ${problem.hint}` } } : task;
  });
}
