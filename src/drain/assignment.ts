import type { Specification } from '../generators/brief.ts';
import type { TargetReason, TargetReport } from '../output/tests-document.ts';
import type { Suite } from '../runners/runner.ts';
import type { Target } from '../targets/target.ts';
import type { Proposal } from './proposals/proposal.ts';

/** A target on its way through a drain. */
export interface Assignment {
  target: Target;
  suite: Suite;
  /** The user asked for this very function, so no other takes its place. */
  named: boolean;
  report: TargetReport;
  /** Every file that was proposed for it, fixtures and helpers too. */
  paths: Set<string>;
  /** The tests that were left failing, as edits on top of the tests that were kept at that time. */
  failing: Proposal[];
  /** The id of the finding that it drains, where its reasons do not tell. */
  finding?: string;
  /** The generator declined it because its file does not load. */
  unloadable?: boolean;
  /** With `--tdd`. */
  specification?: Specification;
}

/** Targets of one file, which one call of the generator serves. */
export type Batch = [Assignment, ...Assignment[]];

const OUTCOMES: Record<TargetReason, TargetReport['outcome']> = {
  dry_run: 'skipped',
  declined: 'skipped',
  no_runner: 'skipped',
  cannot_test: 'skipped',
  cost_limit: 'skipped',
  not_tried_in_time: 'skipped',
  not_finished_in_time: 'skipped',
  still_skipped: 'skipped',
  no_test_kept: 'rejected',
  fence: 'rejected',
  generator_failed: 'failed',
  no_new_test: 'failed',
  tests_failing: 'failed',
  mismatch_vanished: 'failed',
  strict: 'failed',
  clash: 'failed',
  scratch_broken: 'failed',
  changed_meanwhile: 'failed',
  unsafe_path: 'failed',
};

/** A report that says nothing has happened yet. */
export function reportFor(
  { target, file, rank, why, uncovered_lines }: Pick<Target, 'target' | 'file' | 'rank' | 'why' | 'uncovered_lines'>,
  suite: Suite | undefined,
): TargetReport {
  return {
    target,
    file,
    rank,
    why,
    tier: 'unit',
    runner: suite?.runner ?? null,
    outcome: 'skipped',
    iterations: 0,
    coverage: null,
    remaining_lines: uncovered_lines,
    tests: [],
    repairs: [],
    files: [],
  };
}

const FOR_WANT_OF_TIME = {
  not_tried_in_time: 'Not tried: the time budget ran out first.',
  not_finished_in_time: 'Not finished: the time budget ran out before its tests had passed every check.',
};

export function concludeLate(report: TargetReport, reason: keyof typeof FOR_WANT_OF_TIME): void {
  conclude(report, reason, FOR_WANT_OF_TIME[reason]);
}

/** Says why nothing lands for a target. */
export function conclude(report: TargetReport, reason: TargetReason, detail?: string): void {
  Object.assign(report, { outcome: OUTCOMES[reason], reason, detail });
}
