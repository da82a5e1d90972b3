// From tap's stream to events. A subtest is a test, and so are a file's assertions outside any, under the file's name.
import { crashIn } from '../javascript/crash.ts';
import { reportError, show, sidesOf } from '../javascript/report-error.ts';
import { tableIn } from '../javascript/settings.ts';
import type { ReportedError, RunEvent } from '../run-event.ts';
import type { TestPoint } from './stream.ts';

interface Diagnostics {
  type?: string;
  code?: string;
  stack?: string;
  source?: string;
  diff?: string;
  /** How an error that nothing caught came to tap. One from a hook has none. */
  tapCaught?: string;
  expired?: string;
  signal?: string | null;
  failures?: { tapError?: string }[];
  found?: unknown;
  wanted?: unknown;
  expected?: unknown;
  actual?: unknown;
}

/** tap words these as failed assertions, though the test checked nothing. */
const NO_CHECK =
  /^(test unfinished|child test left in queue|test (after end|end\(\) method)|(cannot create subtest|test assertion) after )/;
const UNEXPECTED_ERROR = /^(expected to not throw|expect resolving Promise)/;

const isFailed = ({ status }: TestPoint): boolean => status === 'failed';

export function eventsOfFile(point: TestPoint, stderr: string): RunEvent[] {
  const { name: file, children = [] } = point;
  const events = children.flatMap((child) => testsIn(child, file, []));
  const loose = children.filter((child) => !child.children && child.status !== 'skipped');
  const failed = loose.find(isFailed);
  const error = failed && errorOf(failed);
  if (error && !error.assertion) return [...events, { kind: 'load_error', file, error }];
  if (isFailed(point) && !children.some(isFailed)) return [...events, brokenFile(point, stderr)];
  if (loose.length === 0 || point.status === 'unfinished') return events;
  return [...events, { kind: 'test', file, name: file, suite: [], status: error ? 'failed' : 'passed', error }];
}

/** A subtest that is skipped has no lines of its own. */
function testsIn(point: TestPoint, file: string, suite: string[]): RunEvent[] {
  const { name, status, children } = point;
  const inner = (children ?? []).flatMap((child) => testsIn(child, file, [...suite, name]));
  if (status === 'unfinished' || (!children && status !== 'skipped')) return inner;
  return [...inner, { kind: 'test', file, name, suite, status, error: isFailed(point) ? errorOf(point) : undefined }];
}

/** The files share one stream of errors, in which Node ends each crash with its version. */
function brokenFile(point: TestPoint, stderr: string): RunEvent {
  const { name: file } = point;
  const { expired, signal, failures } = diagnosticsOf(point);
  if (expired) return { kind: 'load_error', file, error: { message: 'The file timed out.', timedOut: true } };
  const crashes = stderr.split(/^Node\.js v.*/m).filter((text) => text.trim() !== '');
  const ending = `The file's process ended with ${signal ?? 'an error'}.`;
  return crashIn(file, crashes.find((text) => text.includes(file)) ?? tapErrorIn(failures) ?? crashes[0] ?? ending);
}

function tapErrorIn(failures: Diagnostics['failures']): string | undefined {
  return Array.isArray(failures) ? failures.find((each) => each.tapError)?.tapError : undefined;
}

function errorOf(point: TestPoint): ReportedError {
  const inner = point.children?.find(isFailed);
  if (inner) return errorOf(inner);
  const diagnostics = diagnosticsOf(point);
  const { name: message } = point;
  const stack = String(diagnostics.stack ?? '').replace(/^(?=.)/gm, '    at ');
  if (diagnostics.expired) return { message, timedOut: true };
  if (point.children) return { message: tapErrorIn(diagnostics.failures) ?? 'The test did not keep to its plan.' };
  if (NO_CHECK.test(message)) return { message, stack };
  return wasThrown(diagnostics) ? thrownError(message, stack, diagnostics) : failedCheck(message, stack, diagnostics);
}

/** A plain Error from a hook has no mark, but the caret under the source points at where it was made. */
function wasThrown({ tapCaught, type, source }: Diagnostics): boolean {
  const [, line = '', dashes = ''] = /^(.*)\n(-*)\^$/m.exec(String(source)) ?? [];
  return Boolean(tapCaught ?? type) || /^(new|throw) /.test(line.slice(dashes.length));
}

function thrownError(message: string, stack: string, diagnostics: Diagnostics): ReportedError {
  const { type = 'Error', code, expected, actual, tapCaught } = diagnostics;
  const inHook = tapCaught ? tapCaught === 'teardown' : !UNEXPECTED_ERROR.test(message);
  return { ...reportError({ name: type, code, message, stack, expected, actual }), inHook };
}

function failedCheck(name: string, stack: string, diagnostics: Diagnostics): ReportedError {
  const { diff, found, wanted } = diagnostics;
  const stated = 'wanted' in diagnostics ? { expected: show(wanted), actual: show(found) } : undefined;
  const values = typeof diff === 'string' ? sidesOf(diff, '-') : stated;
  const [expected, actual] = [values?.expected, values?.actual].map((side) => side?.trim().replace(/\s*\n\s*/g, ' '));
  const message = values ? `${name}: expected ${expected}, got ${actual}` : name;
  return { message, stack, assertion: true, ...values };
}

/** tap writes values under tags of its own, which are read as their text. */
function diagnosticsOf({ diagnostics }: TestPoint): Diagnostics {
  return tableIn(diagnostics, { logLevel: 'error', uniqueKeys: false });
}
