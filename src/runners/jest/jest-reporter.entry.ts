import { stripVTControlCharacters as plain } from 'node:util';
import { escapeRegExp } from '../../system/wording.ts';
import { openReport } from '../events.ts';
import { countChildren } from '../javascript/count-children.ts';
import { type ThrownValue, reportError, show } from '../javascript/report-error.ts';
import type { CoverageSettings, ReportedError } from '../run-event.ts';

type Details = ThrownValue & { matcherResult?: ThrownValue };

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
  testExecError?: ThrownValue;
  failureMessage?: string | null;
}

interface Project {
  rootDir: string;
  coveragePathIgnorePatterns: string[];
  setupFiles: string[];
  setupFilesAfterEnv: string[];
  globalSetup?: string | null;
  globalTeardown?: string | null;
}

interface Settings {
  collectCoverageFrom?: string[];
  coverageProvider?: string;
}

const { orders, emit } = openReport();

export default class Reporter {
  private readonly settings: Settings;

  constructor(settings: Settings) {
    this.settings = settings;
    if (orders.coverage) countChildren(orders.events);
  }

  onTestResult(_: unknown, { testFilePath: file, testResults, testExecError, failureMessage }: FileResult): void {
    if (testExecError && !/must contain at least one test/.test(testExecError.message ?? '')) {
      const message = plain(failureMessage ?? testExecError.message ?? '').replace(
        /^\s*● Test suite failed to run\s*/,
        '',
      );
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

  onRunComplete(contexts: Set<{ config: Project }>): void {
    for (const { config } of contexts) emit({ kind: 'coverage_settings', ...scopeOf(config, this.settings) });
    emit({ kind: 'end' });
  }
}

function scopeOf(project: Project, { collectCoverageFrom, coverageProvider }: Settings): CoverageSettings {
  const { setupFiles, setupFilesAfterEnv, globalSetup, globalTeardown } = project;
  const own = [...setupFiles, ...setupFilesAfterEnv, globalSetup ?? [], globalTeardown ?? []].flat();
  return {
    root: project.rootDir,
    onlyInside: true,
    matching: 'ordered',
    include: collectCoverageFrom ?? [],
    patterns: [
      ...project.coveragePathIgnorePatterns,
      String.raw`[\\/]__mocks__[\\/]`,
      ...own.map((file) => `^${escapeRegExp(file)}$`),
    ],
    hints: coverageProvider === 'v8' ? 'c8' : 'istanbul',
  };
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

function valuesOf({ expected, actual }: ThrownValue, message: string): Partial<ReportedError> {
  if (expected !== undefined || actual !== undefined) return { expected: show(expected), actual: show(actual) };
  const labelled = (label: string): string | undefined => new RegExp(`^${label}.*?:\\s+(.+)`, 'm').exec(message)?.[1];
  return { expected: labelled('Expected'), actual: labelled('Received') };
}
