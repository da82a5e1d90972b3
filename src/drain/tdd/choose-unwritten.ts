import type { Baseline } from '../baseline/baseline.ts';
import type { DrainPlan } from '../choose/choose.ts';
import { withTier } from '../choose/tier.ts';
import type { SuiteContext } from '../context.ts';
import { type DrainTask, uncollected } from '../task.ts';

export async function chooseUnwritten(
  context: SuiteContext,
  { runs, snapshot }: Baseline,
  found: DrainTask[],
): Promise<DrainPlan> {
  const tasks: DrainTask[] = [];
  for (const task of found.filter(({ target }) => context.journal.resumedTargets?.includes(target.target) ?? true)) {
    if (runs.has(task.suite)) tasks.push(await withTier(context, snapshot, task));
    else tasks.push({ ...task, stop: uncollected(task.target.test_file) });
  }
  return { tasks, skips: [] };
}
