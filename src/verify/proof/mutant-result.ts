// What is known about one mutant. Verdicts and value cards are read from this.
import type { BrokenFile } from '../../runners/measurement.ts';
import type { Mutant } from '../mutants/mutants.ts';
import type { CandidateTest } from './verdict.ts';

/** `own_throw` is an error from one of the target's own throw statements, and `crash` any other error or a time-out. */
export type Kill = 'assertion' | 'own_throw' | 'crash';

/** A test that neither killed nor passed had no result: the run did not get that far. */
export interface MutantRun {
  /** `unviable`: it did not build or load, or it ended the process. A `timeout` may have killers from before it hung. */
  status: 'killed' | 'survived' | 'not_covered' | 'timeout' | 'unviable' | 'not_run';
  killers: Map<CandidateTest, Kill>;
  passed: Set<CandidateTest>;
}

/** How the existing tests did. A broken file is one whose tests may run the mutant, but do not pass in the copy. */
export type SuiteResult =
  | { status: 'killed'; killer: string }
  | { status: 'survived'; tests: number }
  | { status: 'not_covered' }
  | { status: 'not_run'; cause: 'too_slow' | BrokenFile };

/** Its own status is that of the tests on trial. */
export interface MutantResult extends MutantRun {
  mutant: Mutant;
  /** The latest second run, with nothing left of other runs. */
  confirmation?: MutantRun;
  /** Undefined until a verdict depends on it. */
  suite?: SuiteResult;
}

export function isTooSlow({ suite }: MutantResult): boolean {
  return suite?.status === 'not_run' && suite.cause === 'too_slow';
}
