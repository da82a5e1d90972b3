import type { CoverageTotals } from '../coverage/file-coverage.ts';
import type { CheckReport, HeldChange } from '../drain/events.ts';
import type { TestRecord } from '../drain/proposals/proposal.ts';
import type { ConfiguredCommand, RepairReport, TargetReason } from '../drain/results.ts';
import type { TestTier } from '../generators/brief.ts';
import type { Usage } from '../generators/generator.ts';
import type { WayName } from '../runners/confinement/way.ts';
import type { Services } from '../runners/services/find.ts';
import type { Reason } from '../targets/target.ts';

/**
 * What `heal tests` did. A finished run keeps the same document.
 * @document tests
 */
export interface TestsDocument {
  version: 1;
  /** Null when nothing was attempted, so that no run was recorded. */
  run_id: string | null;
  /** `failed` goes with exit code 1. */
  status: 'done' | 'failed' | 'nothing_to_do';
  dry_run: boolean;
  generator: string;
  /** How the tests and mutants were confined. Absent when none ran. */
  confinement?: WayName;
  /** Null when no agent was called. */
  cost: Cost | null;
  /** The commands from heal.toml, or for a compose file, that a drain runs. */
  configured_commands: ConfiguredCommand[];
  /** Where the tests got real services from, if they had any. */
  services: Services | null;
  /** With `--tdd`, in the run's folder: the symbols to implement, each with its red tests. */
  packet?: string;
  /** How many targets were asked for, and for how many of those a test landed. Stand-ins do not count. */
  asked: { targets: number; got_a_test: number };
  /** The one cause that kept every target from being tested, if there was one. */
  blocked_by?: string;
  /** Null without `--time-budget`. */
  time_budget: { seconds: number; ran_out: boolean } | null;
  /** Every target that was asked for, by rank, and then the stand-ins. */
  targets: TargetReport[];
  /** Targets further down that were looked at for a stand-in, and could not be tested either. */
  passed_over: Pick<TargetReport, 'target' | 'rank' | 'reason' | 'detail'>[];
  /** Of every source file that was measured. Null when no suite ran. */
  coverage: CoverageChange | null;
  /** How many tests landed in each tier that was tried. */
  tiers: Partial<Record<TestTier, number>>;
  possible_product_bugs: PossibleProductBug[];
  needs_human: HeldChange[];
  /** The tests that failed before any was written. */
  already_failing: { file: string; test: string }[];
  /** The project's own checks, as they ran on the new tests. */
  checks: CheckReport[];
  /** What could not be measured or done, and anything else that a reviewer should know. */
  notes: string[];
}

/** What is known before the first test is written. */
export type TestsPlan = Pick<TestsDocument, 'generator' | 'targets' | 'passed_over'>;

export interface Cost extends Usage {
  calls: number;
  /** Calls that ended before the client gave its totals. They are not in the sums. */
  unreported_calls: number;
}

export interface CoverageChange {
  before: CoverageTotals;
  /** With everything that this run landed. */
  after: CoverageTotals;
}

export interface TargetReport {
  target: string;
  file: string;
  /** As `heal targets` gives it for the same scope and coverage. Null for skipped tests, stubs, and what was never measured. */
  rank: number | null;
  /** It was not asked for, and takes the place of this target, which could not be tested. */
  stand_in_for?: string;
  why: Reason[];
  tier: TestTier;
  /** Why it did not get the higher tier that suits it. */
  tier_fallback?: string;
  runner: string | null;
  /** `rejected`: no test was worth keeping. `failed`: the generator, a test or the landing failed. */
  outcome: 'landed' | 'rejected' | 'failed' | 'skipped';
  /** Why nothing landed. */
  reason?: TargetReason;
  /** The reason as a sentence, with its evidence. */
  detail?: string;
  /** How many times the heal loop ran the tests. */
  iterations: number;
  /** Of the target's file. Null when it could not be measured. */
  coverage: CoverageChange | null;
  /** The target's lines that no test runs when the drain ends. */
  remaining_lines: number[];
  tests: TestReport[];
  repairs: RepairReport[];
  /** The files that were written in the working tree. */
  files: string[];
  /** The commit that `--commit` made. */
  commit?: string;
  /** In the run's folder: the tests that passed every check, whether or not they landed. */
  patch?: string;
  /** In the run's folder: the tests that were left failing. */
  failing_patch?: string;
}

export interface TestReport extends TestRecord {
  /** Where it stands in the working tree, if it landed. */
  line?: number;
  landed: boolean;
}

export interface PossibleProductBug {
  /** A test's line counts in the file as the target's failing patch leaves it. */
  file: string;
  line: number;
  /** The failing test's name, or the call that the built-in generator made. */
  test: string;
  expected: string;
  actual: string;
  report: string;
}
