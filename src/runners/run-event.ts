// What every runner's output is turned into.
import type { Place, TestIdentity, TestResult } from './result.ts';

export interface ReportedError {
  type?: string | undefined;
  message: string;
  /** A JavaScript stack, for a reporter that has no `frames`. */
  stack?: string | undefined;
  /** Innermost first. */
  frames?: Place[] | undefined;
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

/** Paths are absolute, or relative to the package. A test that was `retried` has the error of its first attempt. */
export type RunEvent =
  | ({ kind: 'test'; error?: ReportedError | undefined; retried?: boolean } & Omit<
      TestResult,
      'failure' | 'failedAttempt'
    >)
  | { kind: 'load_error'; file: string; error: ReportedError }
  | { kind: 'coverage_settings'; include?: string[]; exclude?: string[]; patterns?: string[] }
  | ({ kind: 'lines'; lines: Record<string, number[]> } & TestIdentity)
  | { kind: 'end' };
