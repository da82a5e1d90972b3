// Runs inside the reporters.
import { inspect, stripVTControlCharacters } from 'node:util';
import type { ReportedError } from '../run-event.ts';

/** Anything can be thrown, and errors from another process or context are plain objects. */
export interface ThrownValue {
  name?: string;
  message?: string;
  stack?: string;
  code?: string;
  operator?: string;
  expected?: unknown;
  actual?: unknown;
}

/** supertest and other libraries fail with a plain Error. jest-dom colours its words. */
const PLAIN_ASSERTION =
  /^(expected .+(, got | to )|expected ".+" header field|expect\(.*\)\.|Snapshot .* mismatched|promise (resolved|rejected) ")/s;

export function show(value: unknown): string {
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  return typeof value === 'function' ? value.name : inspect(value, { depth: 6, breakLength: Infinity });
}

/** `shown` says that the runner has already turned the expected and actual values into text. */
export function reportError(thrown: unknown, shown = false): ReportedError {
  if (typeof thrown !== 'object' || thrown === null) return { message: String(thrown) };
  const error = thrown as ThrownValue;
  const message = typeof error.message === 'string' ? error.message : show(error);
  const worded = error.name === 'Error' && PLAIN_ASSERTION.test(stripVTControlCharacters(message));
  const assertion = worded || /Assert(ion)?Error$/.test(error.name ?? '') || error.code === 'ERR_ASSERTION';
  return {
    type: error.name,
    message,
    stack: error.stack,
    assertion,
    ...(assertion && valuesOf(error, message, shown)),
  };
}

function valuesOf({ expected, actual }: ThrownValue, message: string, shown: boolean): Partial<ReportedError> {
  if (expected === undefined && actual === undefined) {
    const [, wanted, got] = /^expected (.+), got (.+)$/.exec(message) ?? [];
    return { expected: wanted, actual: got };
  }
  return shown
    ? { expected: String(expected), actual: String(actual) }
    : { expected: show(expected), actual: show(actual) };
}

/** An error of which only the stack's text is left. */
export function reportStack(stack: string): ReportedError {
  const [head = ''] = stack.split(/\n\s+at /, 1);
  const [, name, code, message = head] = /^(\w*Error)(?: \[(\w+)\])?: ([^]*)/m.exec(head) ?? [];
  return reportError({ name, code, message, stack });
}

/** The two sides of a diff whose lines open with a sign or a space. */
export function sidesOf(diff: string, expectedSign: '+' | '-'): Pick<ReportedError, 'expected' | 'actual'> {
  const lines = diff.split('\n').filter((line) => !/^(--- expected|\+\+\+ actual|@@ |\\ No newline)/.test(line));
  const without = (sign: string): string =>
    lines.flatMap((line) => (line.startsWith(sign) ? [] : line.slice(1))).join('\n');
  return { expected: without(expectedSign === '+' ? '-' : '+'), actual: without(expectedSign) };
}
