import { HealError } from '../../system/errors.ts';
import { keyOf } from '../../verify/proof/results.ts';
import { type Assignment, conclude } from '../assignment.ts';
import { type Gauge, measure, suiteName } from '../copy/measuring.ts';
import { type Baseline, failingIn } from './baseline.ts';

/** No repair could mend this, and each would be paid for. */
const NO_BROWSER = /^(Error: )?browserType\.launch: /;

/** An e2e suite is slow and measures no lines, so it joins the baseline only once a target needs it. */
export async function addBrowserBaselines(
  gauge: Gauge,
  baseline: Baseline,
  chosen: Assignment[],
): Promise<Assignment[]> {
  const { session } = gauge;
  const waiting = chosen.filter(({ suite }) => !baseline.runs.has(suite));
  const problems: HealError[] = [];
  for (const suite of new Set(waiting.map((each) => each.suite))) {
    session.audience.step(`Running the suite (${suiteName(suite)})`);
    const run = await measure(gauge, suite, []);
    const general = (
      run.loadErrors.find(({ file }) => file === '') ??
      run.tests.find(({ failure }) => NO_BROWSER.test(failure?.message ?? ''))
    )?.failure?.message;
    if (general === undefined && run.coverage) {
      baseline.runs.set(suite, run);
      for (const test of run.tests) baseline.known.add(keyOf(test));
      session.document.already_failing.push(...failingIn(run));
      continue;
    }
    const problem = new HealError(
      'baseline_failed',
      `The suite (${suiteName(suite)}) cannot run in the scratch copy: ${general ?? run.output}`,
      'If the application needs a build, set tests.setup. --tier unit,integration does without it.',
    );
    problems.push(problem);
    for (const { report } of waiting.filter((each) => each.suite === suite)) {
      conclude(report, 'no_runner', `${problem.message} ${problem.hint}`);
    }
  }
  const able = chosen.filter(({ suite }) => baseline.runs.has(suite));
  if (able.length === 0 && problems[0]) throw problems[0];
  return able;
}
