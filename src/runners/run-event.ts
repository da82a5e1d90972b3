// What every runner's output is turned into.
import type { Hints, CodeLocation, TestIdentity, TestResult } from './result.ts';

export interface ReportedError {
  type?: string | undefined;
  message: string;
  /** A JavaScript stack, for a reporter that has no `frames`. */
  stack?: string | undefined;
  /** Innermost first. */
  frames?: CodeLocation[] | undefined;
  /** An assertion library raised it. */
  assertion?: boolean | undefined;
  /** The code under test raised it, which its frames alone would not show. */
  fromSource?: boolean | undefined;
  timedOut?: boolean | undefined;
  /** It came from a hook or fixture, not from the test's body. */
  inHook?: boolean | undefined;
  expected?: string | undefined;
  actual?: string | undefined;
}

export interface CoverageSettings {
  /** The folder that the globs start from, if not the package's. */
  root?: string;
  matching?: 'istanbul' | 'anywhere' | 'whole' | 'ordered';
  include?: string[] | undefined;
  exclude?: string[] | undefined;
  /** Regular expressions for the absolute paths to leave out. */
  patterns?: string[] | undefined;
  extensions?: string[];
  /** Nothing outside the root counts. */
  onlyInside?: boolean;
  hints?: Hints;
}

/** Paths are absolute, or relative to the package. A test that was `retried` has the error of its first attempt. */
export type RunEvent =
  | ({ kind: 'test'; error?: ReportedError | undefined; retried?: boolean } & Omit<
      TestResult,
      'failure' | 'failedAttempt'
    >)
  | { kind: 'load_error'; file: string; error: ReportedError }
  | ({ kind: 'coverage_settings' } & CoverageSettings)
  | ({ kind: 'lines'; lines: Record<string, number[]> } & TestIdentity)
  | { kind: 'end' };
