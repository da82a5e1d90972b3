// What the last `heal coverage` learnt that a report cannot hold. The nudge reads it, so it stays small.
import type { Repository } from '../system/repository.ts';
import { readState, writeState } from './state.ts';

export interface BrokenRun {
  /** The root is `.`. */
  package: string;
  runner: string;
  /** What went wrong, as a clause: "234 of 1755 tests failed under pytest". */
  problem: string;
  /** In the runner's own words. */
  cause: string;
  /** What to do, where heal can tell. */
  mend?: string;
  /** How many source files it left without a new measurement. */
  files: number;
}

export interface LastRun {
  /** The reports' signature when it ended. Another report outdates `broken`. */
  reports: string;
  broken: BrokenRun[];
  /** By test file: the tests with a conditional skip that did not fire. */
  unskipped: Record<string, string[]>;
}

const NO_RUN: LastRun = { reports: '', broken: [], unskipped: {} };

export function readLastRun(repository: Repository): LastRun {
  const { reports, broken, unskipped } = readState<Partial<LastRun>>(repository, 'last-run') ?? {};
  return typeof reports === 'string' && Array.isArray(broken) && unskipped ? { reports, broken, unskipped } : NO_RUN;
}

export function writeLastRun(repository: Repository, run: LastRun): void {
  writeState(repository, 'last-run', run);
}

export function brokenRunsBehind(signature: string, { reports, broken }: LastRun): BrokenRun[] {
  return reports === signature ? broken : [];
}
