import path from 'node:path';
import { stripVTControlCharacters as plain } from 'node:util';
import { openReport } from '../events.ts';
import { type Thrown, reportError, show } from '../javascript/report-error.ts';
import type { ReportedError } from '../run-event.ts';

type Details = Thrown & { matcherResult?: Thrown };

interface TestCase {
  title: string;
  ancestorTitles: string[];
  status: string;
  invocations?: number;
  location?: { line: number } | null;
  failureMessages: string[];
  failureDetails?: (Details & { error?: Details })[];
}

interface FileResult {
  testFilePath: string;
  testResults: TestCase[];
  testExecError?: Thrown;
  failureMessage?: string | null;
}

interface Context {
  config: { rootDir: string; coveragePathIgnorePatterns: string[] };
}

const { emit } = openReport();

export default class Reporter {
  private readonly globs: string[];

  constructor({ collectCoverageFrom }: { collectCoverageFrom?: string[] }) {
    this.globs = collectCoverageFrom ?? [];
  }

  onTestResult(_: unknown, { testFilePath: file, testResults, testExecError, failureMessage }: FileResult): void {
    if (testExecError && !/must contain at least one test/.test(testExecError.message ?? '')) {
      const message = plain(failureMessage ?? testExecError.message ?? '');
      emit({ kind: 'load_error', file, error: { type: typeIn(message), message, stack: testExecError.stack } });
    }
    for (const test of testResults) {
      const status = test.status === 'passed' || test.status === 'failed' ? test.status : 'skipped';
      const error = status === 'failed' ? errorOf(test) : undefined;
      emit({
        kind: 'test',
        file,
        line: test.location?.line,
        name: test.title,
        suite: test.ancestorTitles,
        status,
        error,
        retried: (test.invocations ?? 1) > 1,
      });
    }
  }

  onRunComplete(contexts: Set<Context>): void {
    const configs = [...contexts].map(({ config }) => config);
    const include = configs.flatMap(({ rootDir }) =>
      this.globs.map((glob) => glob.replace(/^(!?)(?:<rootDir>\/|\.\/)?/, (_, not: string) => not + fromHere(rootDir))),
    );
    emit({
      kind: 'coverage_settings',
      include,
      patterns: configs.flatMap((config) => config.coveragePathIgnorePatterns),
    });
    emit({ kind: 'end' });
  }
}

function fromHere(folder: string): string {
  return path.relative('.', folder).replaceAll(path.sep, '/').replace(/.$/, '$&/');
}

function typeIn(text: string): string | undefined {
  return /^\s*(\w*Error)\b/m.exec(text)?.[1];
}

/** Errors cross from jest's workers as text, with only their own properties beside it. */
function errorOf({ failureMessages, failureDetails = [] }: TestCase): ReportedError {
  const stack = plain(failureMessages[0] ?? '');
  const message = stack.replace(/\n\s+at .*/g, '');
  // Up to jest 26 the tests run under jasmine, which wraps the error.
  const [first = {}] = failureDetails;
  const { matcherResult, ...details } = 'matcherName' in first ? (first.error ?? {}) : first;
  const isNodeAssert = /^(assert[.(].*\n\nExpected |assert\.\w+\(function\)|AssertionError)/.test(message);
  const name = isNodeAssert ? 'AssertionError' : /^\w*Error\b/.exec(message)?.[0];
  const error = reportError({ ...details, name, message: message.replace(/^Error: /, ''), stack });
  return {
    ...error,
    ...((matcherResult || error.assertion) && valuesOf(matcherResult ?? details, message)),
    assertion: error.assertion || matcherResult !== undefined,
    inHook: /\bat .*(_callCircusHook|asyncJestLifecycle)/.test(stack),
  };
}

function valuesOf({ expected, actual }: Thrown, message: string): Partial<ReportedError> {
  if (expected !== undefined || actual !== undefined) return { expected: show(expected), actual: show(actual) };
  const labelled = (label: string): string | undefined => new RegExp(`^${label}.*?:\\s+(.+)`, 'm').exec(message)?.[1];
  return { expected: labelled('Expected'), actual: labelled('Received') };
}
