import type { Suites } from '../../runners/suites.ts';
import { type Assignment, conclude } from '../assignment.ts';
import type { Session } from '../context.ts';
import type { Baseline } from '../baseline/baseline.ts';
import type { Choice } from '../choose/choose.ts';
import { settleTier } from '../choose/settle-tier.ts';

export async function chooseUnwritten(
  session: Session,
  suites: Suites,
  baseline: Baseline,
  found: Assignment[],
): Promise<Choice> {
  const left = found.filter(({ target }) => session.journal.resumedTargets?.includes(target.target) ?? true);
  for (const assignment of left) {
    const { suite, report, target } = assignment;
    if (baseline.runs.has(suite)) await settleTier(session, suites, baseline.snapshot, assignment);
    else conclude(report, 'no_runner', `No suite that ran would collect ${target.test_file}.`);
    session.document.targets.push(report);
  }
  return { chosen: left.filter(({ report }) => !report.reason), skips: [], replace: () => Promise.resolve([]) };
}
