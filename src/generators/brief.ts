import type { Target, TargetJson } from '../targets/target.ts';

export type TestTier = 'unit' | 'integration' | 'e2e';

/** From the lowest up. */
export const TEST_TIERS: readonly TestTier[] = ['unit', 'integration', 'e2e'];

/** What a generator is asked to do. */
export interface Brief {
  version: 1;
  action: 'generate' | 'repair';
  target: Target;
  /** The other targets of the same file, for a generator that takes them together. */
  more_targets: Target[];
  tier: TestTier;
  runner: string;
  /** The command line of a custom runner. */
  test_command: string | null;
  /** The folder that the runner starts in. The root is the empty string. */
  package: string;
  /** A suggestion: any test path is allowed, unless `test_file_only` is set. */
  test_file: string;
  test_file_exists: boolean;
  /** In a shard no other file may be written. */
  test_file_only: boolean;
  /** For each target. Tests beyond this many are cut out. */
  max_tests: number;
  /** The target's lines, numbered, with `!` on a line that no test runs `?` on a branch that none takes, and `~` where a fault goes unnoticed. */
  source: string;
  /** For a target that changed while its tests did not. */
  drift: Drift | null;
  /** The past fixes that can be undone without a test failing. */
  fixes: BriefFix[];
  /** Small faults that the suite misses, such as "line 7: `a < b` becomes `a <= b`". */
  survivors: string[];
  /** With `--tdd`: the code is not written yet, and its tests must fail. */
  specification: Specification | null;
  /** What the tier means here, and which services run. */
  setting: string[];
  callers: Caller[];
  /** Null when the project has no test in this language yet. */
  sample: Sample | null;
  angles: string[];
  rules: string[];
  /** What a repair should mend. Empty when the action is `generate`. */
  failures: BriefFailure[];
  /** Failing tests that a person must judge. A repair leaves them exactly as they are. */
  frozen_tests: string[];
  /** Why the last repair was reverted, if it was. */
  refused_repair: string[];
}

/**
 * What a generator is asked to do. A command finds it in the file that `$HEAL_BRIEF` names.
 * Paths are relative to the root of the scratch copy.
 * @document brief
 */
export interface BriefDocument extends Omit<Brief, 'target' | 'more_targets'> {
  target: TargetJson;
  /** The other targets of the same file, for a generator that takes them together. A command gets none. */
  more_targets: TargetJson[];
}

export interface Drift {
  /** The commit in which one of `tests` last changed. */
  since: string;
  tests: string[];
  diff: string;
}

export interface BriefFix {
  commit: string;
  subject: string;
  /** From the code with the fix undone to today's. */
  diff: string;
}

export interface Specification {
  signature: string;
  /** From the plan. A stub has its own comments instead. */
  contract: string | null;
  /** False when only the plan has it. */
  exists: boolean;
}

export interface Caller {
  file: string;
  line: number;
  text: string;
}

/** One of the project's own test files, shortened. */
export interface Sample {
  file: string;
  text: string;
}

export interface BriefFailure {
  test: string;
  file: string;
  category: string;
  /** The runner's own words. */
  message: string;
}
