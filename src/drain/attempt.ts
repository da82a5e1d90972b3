import type { SuiteRun } from '../runners/result.ts';
import type { TimedRun } from '../verify/proof/bench.ts';
import type { Assignment, Batch } from './assignment.ts';
import type { Gauge } from './copy/measuring.ts';
import { combined } from './proposals/edits.ts';
import type { NewTest, Proposal } from './proposals/proposal.ts';
import type { Baseline } from './baseline/baseline.ts';

/** One batch's turn at a workbench. The edits of its proposals start from `base`. */
export interface Attempt extends Gauge {
  baseline: Baseline;
  batch: Batch;
  /** The tests kept so far, which count as the existing suite. */
  base: Proposal;
  /** Shared by all the attempts of a drain. */
  keptRuns: KeptRun[];
  /** The latest run of the new tests' files, and the edits that it ran. */
  lastRun?: { edits: Proposal['edits']; run: TimedRun };
}

export interface KeptRun {
  /** The test files that ran together, each with the text that it had. */
  texts: Map<string, string>;
  run: SuiteRun;
}

/** Makes the copy hold `proposal` on top of the attempt's base, and nothing else. */
export function show({ bench, base }: Attempt, { edits }: Pick<Proposal, 'edits'>): Promise<void> {
  return bench.show(combined([...base.edits, ...edits]));
}

export function assignmentOf({ batch }: Attempt, test: NewTest): Assignment {
  return batch.find(({ target }) => target.target === test.target) ?? batch[0];
}

/** Gives each of `tests` its row in its target's report. */
export function enrol(attempt: Attempt, tests: NewTest[]): void {
  const rows = new Set(attempt.batch.flatMap(({ report }) => report.tests));
  for (const test of tests.filter(({ record }) => !rows.has(record))) {
    assignmentOf(attempt, test).report.tests.push(test.record);
  }
}

export function announce({ session, batch: [{ target }, ...more] }: Attempt, doing: string): void {
  session.audience.step(`${more.length > 0 ? `${target.file} (${more.length + 1} targets)` : target.target}: ${doing}`);
}
