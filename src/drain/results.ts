// What the stages return. `output` makes the documents from this and from the events.
import type { FileCoverage } from '../coverage/file-coverage.ts';
import type { Specification, TestTier } from '../generators/brief.ts';
import type { Suspicion } from '../generators/generator.ts';
import type { Snapshot } from '../indexer/snapshot.ts';
import type { Suite } from '../runners/runner.ts';
import type { Services } from '../runners/services/find.ts';
import type { Target } from '../targets/target.ts';
import type { ProposedTest, TestRecord } from './proposals/proposal.ts';
import type { DrainRequest } from './request.ts';

export interface DrainResult extends StageResults {
  request: DrainRequest;
  generator: string;
  services: Services | null;
  commands: ConfiguredCommand[];
}

export interface StageResults {
  /** `refused`: the user let nothing run. `unattempted`: it ended before the first target was tried. */
  ending: 'refused' | 'unattempted' | 'attempted';
  targets: TargetResult[];
  /** Targets that were looked at for a stand-in, and could not be tested either. */
  passedOver?: TargetResult[];
  /** Why no file that was tried would load. */
  commonCause?: string;
  measured?: { snapshot: Snapshot; before: Map<string, FileCoverage>; after: Map<string, FileCoverage> };
}

export interface ConfiguredCommand {
  key: string;
  command: string;
}

export interface TargetResult {
  target: Pick<Target, 'target' | 'file' | 'symbol' | 'rank' | 'why'>;
  /** Its lines that no test ran at the start. */
  uncovered: number[];
  suite: Suite | undefined;
  tier: TestTier;
  tierFallback?: string;
  standInFor?: string;
  /** With `--tdd`. */
  specification?: Specification;
  /** How many times its new tests were run for the heal loop. */
  runs: number;
  tests: TestRecord[];
  repairs: RepairReport[];
  stop?: Stop;
  /** Once it has come as far as landing. Its `stop` is the last word. */
  delivery?: Delivery;
}

/** Why a target goes no further. */
export interface Stop {
  reason: TargetReason;
  detail?: string;
  /** The generator declined it because its file does not load. */
  unloadable?: boolean;
}

export interface Delivery {
  stop?: Stop;
  /** What was written in the working tree. The tests may include another target's. */
  files: string[];
  tests: ProposedTest[];
  commit?: string;
  /** The names of attachments. */
  patch?: string;
  failingPatch?: string;
  /** Its tests that disagree with the code. */
  mismatches?: Mismatch[];
}

export type Mismatch = Omit<Suspicion, 'target'>;
export type TargetReason =
  | 'dry_run'
  | 'declined'
  | 'no_runner'
  | 'cannot_test'
  | 'cost_limit'
  | 'not_tried_in_time'
  | 'not_finished_in_time'
  | 'still_skipped'
  | 'clash'
  | 'scratch_broken'
  | 'generator_failed'
  | 'fence'
  | 'no_new_test'
  | 'no_test_kept'
  | 'tests_failing'
  | 'mismatch_vanished'
  | 'strict'
  | 'changed_meanwhile'
  | 'unsafe_path';

export interface RepairReport {
  /** Anything but `accept` was reverted. */
  verdict: 'accept' | 'reject' | 'needs_human' | 'no_change';
  reports: string[];
}
