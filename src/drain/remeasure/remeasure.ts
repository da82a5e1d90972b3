import { suitesFile } from '../../runners/stored-suites.ts';
import { findSuites } from '../../runners/suites.ts';
import { readConditionsRecord, writeConditionsRecord } from '../../store/conditions.ts';
import { CANCELLED, cancellable } from '../../system/cancellation.ts';
import type { Baseline } from '../baseline/baseline.ts';
import type { CheckedTests } from '../check/check.ts';
import { harmsOf } from '../check/harms.ts';
import { type DrainContext, type RunContext, attach, note } from '../context.ts';
import { type MeasuredRun, coverageOf, measure, suiteName, timeLimitAfter } from '../copy/measuring.ts';
import { type Proposal, isKept, sameAs } from '../proposals/proposal.ts';
import { testsOfSuite } from '../proposals/shares.ts';
import type { DrainTask } from '../task.ts';

/** Each suite's run in the tree as the drain leaves it. A suite runs again only if part of what was checked landed. */
export async function finalRuns(
  context: RunContext,
  baseline: Baseline,
  latest: CheckedTests,
  { written, tasks, revived }: { written: Proposal; tasks: DrainTask[]; revived: CheckedTests['runs'] },
): Promise<CheckedTests['runs']> {
  const runs = new Map([...baseline.runs, ...revived]);
  for (const [suite, checked] of latest.runs) {
    const landed = testsOfSuite(written, tasks, suite);
    const own = testsOfSuite(latest.proposal, tasks, suite);
    if (landed.length === 0 || revived.has(suite)) continue;
    if (landed.every(isKept) && own.every((test) => landed.some(sameAs(test)))) runs.set(suite, checked);
    else {
      context.reporter.step(`Measuring what landed (${suiteName(suite)})`);
      const run = await cancellable(context.timeBudget.signal, () =>
        measure(context, suite, written.edits, timeLimitAfter(checked)),
      );
      if (run !== CANCELLED && run.coverage) runs.set(suite, run);
      else {
        runs.set(suite, { ...(runs.get(suite) ?? checked), isOutdated: true });
        note(context, `${suiteName(suite)} could not be measured again, so its coverage is that of the start.`);
      }
    }
  }
  for (const [suite, run] of runs) {
    if (run.isRough) note(context, 'Only part of the suite ran again, so more branches may be taken than counted.');
    runs.set(suite, asUnconfined(baseline.runs.get(suite) ?? run, run));
  }
  return runs;
}

/** What the suite lost in the copy also without the new tests, it still covers for the user. */
function asUnconfined(before: MeasuredRun, run: MeasuredRun): MeasuredRun {
  if (harmsOf(before, run, []).length === 0) return run;
  return { ...run, coverage: coverageOf(new Map([before, run].entries())), isRough: true };
}

/** Keeps the runs as the next drain's baseline. `isOwn` says that only the drain has changed the tree. */
export async function keepRuns(
  context: DrainContext,
  { conditions }: Baseline,
  runs: CheckedTests['runs'],
  isOwn: boolean,
): Promise<void> {
  // Now with the test files that have landed.
  const suites = await findSuites(context.project);
  const measured = [...runs].map(([suite, run]) => {
    const isExact = isOwn && !run.isRough && !run.isOutdated && run.outcome !== 'failed';
    return { suite, run, conditions: isExact ? conditions : undefined };
  });
  for (const [name, text] of Object.entries(suitesFile(context.project.repository, suites, measured)))
    attach(context, name, text);
}

/** Only `heal coverage --conditions` can say which conditions the new tests have let decide. */
export function forgetConditions(
  { project: { repository } }: DrainContext,
  tasks: DrainTask[],
  written: Proposal,
): void {
  const record = readConditionsRecord(repository);
  const tested = tasks.filter(({ target }) => written.tests.some((test) => test.target === target.target));
  if (tested.filter(({ target }) => record.files.delete(target.file)).length > 0)
    writeConditionsRecord(repository, record);
}
