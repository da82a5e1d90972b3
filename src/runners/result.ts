import type { FileCoverage } from '../coverage/file-coverage.ts';

/** `flaky` takes several runs to see, so no single run gives it. */
export type FailureCategory =
  'assertion' | 'import' | 'setup' | 'timeout' | 'stale-selector' | 'type' | 'flaky' | 'source-bug' | 'confined';

/** A repository path and a 1-based line. */
export interface CodeLocation {
  file: string;
  line: number;
}

export interface Failure {
  /** `assertion` means that a check of the test's own failed: never a crash, even inside `throws`, nor a time-out. */
  category: FailureCategory;
  /** The runner's own words, without colours. */
  message: string;
  /** The line of the test's file at which it failed. */
  line?: number;
  expected?: string;
  actual?: string;
  /** Such as `TypeError`, `ValueError` or `panic`. */
  errorType?: string;
  /** The innermost line of the repository's own code on the error's stack. */
  thrownAt?: CodeLocation;
}

export interface TestResult {
  /** A repository path; empty where a custom runner's report names no file. */
  file: string;
  /** Where the test is declared. mocha does not say. */
  line?: number;
  /** As the runner shows it, so each row of a table has its own: `test_total[gold]`. */
  name: string;
  /** The suites, classes, modules or parent tests around it, outermost first. */
  suite: string[];
  /** An expected failure counts as passed, and a todo as skipped. */
  status: 'passed' | 'failed' | 'skipped';
  failure?: Failure;
  /** Of a test that passed only on a retry. To the project's own run that is a pass, and to a proof a failure. */
  failedAttempt?: Failure;
}

export type TestIdentity = Pick<TestResult, 'file' | 'name' | 'suite'>;

/** The lines that one test ran, by repository path. */
export interface TestLines extends TestIdentity {
  lines: Map<string, number[]>;
}

/** A file that did not load or compile, or an error outside any test. The file is empty when none can be blamed. */
export interface LoadError {
  file: string;
  failure: Failure;
}

/** Whose ignore comments count in JavaScript. `any` is for vitest from 4, and for a project with no coverage tool. */
export type Hints = 'istanbul' | 'c8' | 'node' | 'any';

/** Code that a build tag, a feature or the platform kept out of the build. */
export interface Unbuilt {
  file: string;
  /** The first and the last. Undefined for the whole file. */
  lines?: [number, number] | undefined;
  /** Completes "It was not built: …". */
  reason: string;
  /** The tags or features that would build it, if heal may switch them on unasked. */
  needs?: string[] | undefined;
}

export interface SuiteRun {
  /** `passed` needs a complete result with at least one executed test. The exit code never decides. */
  outcome: 'passed' | 'failed' | 'no_tests' | 'no_results' | 'timed_out';
  tests: TestResult[];
  loadErrors: LoadError[];
  /** In the requested files, or else in the package. */
  unbuilt?: Unbuilt[] | undefined;
  /** The end of what the runner printed. */
  output: string;
  /** The hosts, sockets, files and processes that confinement kept the run from. */
  refusals?: string[];
  /** By repository path, when it was asked for and the runner wrote a report. */
  coverage?: Map<string, FileCoverage>;
  /** With `perTest`, from a runner that can tell its tests apart. */
  linesByTest?: TestLines[];
  /** Whether the project's coverage settings leave this repository path out. */
  excludes?: (file: string) => boolean;
  hints?: Hints;
}

export function fullNameOf({ suite, name }: Pick<TestResult, 'suite' | 'name'>): string {
  return [...suite, name].join(' > ');
}
