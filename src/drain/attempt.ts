import type { SuiteRun } from '../runners/result.ts';
import type { TimedRun } from '../verify/proof/bench.ts';
import type { Baseline } from './baseline/baseline.ts';
import type { RunContext } from './context.ts';
import { combined } from './proposals/edits.ts';
import { NOTHING, type Proposal, type ProposedTest, sameAs } from './proposals/proposal.ts';
import type { RepairReport, Stop } from './results.ts';
import type { Batch, DrainTask } from './task.ts';

/** One batch's turn at a workbench. The edits of its proposals start from `base`. */
export interface Attempt extends RunContext {
  baseline: Baseline;
  batch: Batch;
  /** The tests kept so far, which count as the existing suite. */
  base: Proposal;
  /** Shared by all the attempts of a drain. */
  keptRuns: KeptRun[];
  /** Of the whole drain. */
  tasks: DrainTask[];
  log: AttemptLog;
  /** The latest run of the new tests' files, and the edits that it ran. */
  lastRun?: { edits: Proposal['edits']; run: TimedRun };
}

/** What was tried. An attempt that is cut off has judged nothing, and its log is dropped. */
export interface AttemptLog {
  /** Every test that was proposed, whatever became of it. */
  tests: ProposedTest[];
  repairs: RepairReport[];
  runs: number;
}

export interface AttemptResult {
  kept: Proposal;
  /** The tests that stay failing, in one proposal for each target. */
  failing: Proposal[];
  /** By the target's name. */
  declined?: Map<string, Stop>;
  /** For the batch's other targets. */
  stop?: Stop;
}

/** A stage gives the proposal to go on with, or ends the attempt. */
export type StageResult = Proposal | AttemptResult;

export interface KeptRun {
  /** The test files that ran together, each with the text that it had. */
  texts: Map<string, string>;
  run: SuiteRun;
}

export function ended(stop?: Stop, failing: Proposal[] = []): AttemptResult {
  return { kept: NOTHING, failing, stop };
}

export function hasEnded(result: StageResult): result is AttemptResult {
  return 'kept' in result;
}

/** Makes the copy hold `proposal` on top of the attempt's base, and nothing else. */
export function show({ bench, base }: Attempt, { edits }: Pick<Proposal, 'edits'>): Promise<void> {
  return bench.show(combined([...base.edits, ...edits]));
}

export function taskOf(batch: Batch, test: ProposedTest): DrainTask {
  return batch.find(({ target }) => target.target === test.target) ?? batch[0];
}

export function enrol({ log }: Attempt, tests: ProposedTest[]): void {
  log.tests.push(...tests.filter((test) => !log.tests.some(sameAs(test))));
}

export function announce({ reporter, batch: [{ target }, ...more] }: Attempt, doing: string): void {
  reporter.step(`${more.length > 0 ? `${target.file} (${more.length + 1} targets)` : target.target}: ${doing}`);
}
