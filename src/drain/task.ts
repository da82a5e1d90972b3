import type { Suite } from '../runners/runner.ts';
import { type Target, linesOf } from '../targets/target.ts';
import type { Proposal } from './proposals/proposal.ts';
import type { Stop, TargetResult } from './results.ts';

/** A target on its way through a drain. `choose` makes it, and `schedule` adds what each attempt returns. */
export interface DrainTask extends TargetResult {
  target: Target;
  suite: Suite;
  /** The user asked for this very function, so no other takes its place. */
  named: boolean;
  /** Every file that was proposed for it, fixtures and helpers too. */
  paths: Set<string>;
  /** The tests that were left failing, as edits on top of the tests that were kept at that time. */
  failing: Proposal[];
  /** The id of the finding that it drains, where its reasons do not tell. */
  finding?: string;
}

/** Targets of one file, which one call of the generator serves. */
export type Batch = [DrainTask, ...DrainTask[]];

export const NOT_TRIED: Stop = { reason: 'not_tried_in_time', detail: 'Not tried: the time budget ran out first.' };
export const NOT_FINISHED: Stop = {
  reason: 'not_finished_in_time',
  detail: 'Not finished: the time budget ran out before its tests had passed every check.',
};

export function untried(target: TargetResult['target'] & Pick<Target, 'gaps'>, suite: Suite | undefined): TargetResult {
  return { target, suite, uncovered: linesOf(target, 'line'), tier: 'unit', runs: 0, tests: [], repairs: [] };
}

export function newTask(target: Target, suite: Suite, named: boolean): DrainTask {
  return { ...untried(target, suite), target, suite, named, paths: new Set(), failing: [] };
}

export function isOpen({ stop }: TargetResult): boolean {
  return !stop;
}

export function uncollected(file: string): Stop {
  return { reason: 'no_runner', detail: `No suite that ran would collect ${file}.` };
}
