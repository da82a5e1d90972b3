// Runs inside the launcher.
import { reportError, reportStack, show } from '../javascript/report-error.ts';
import type { ReportedError } from '../run-event.ts';

export interface FailedExpectation {
  matcherName?: string;
  message: string;
  stack?: string | null;
  /** Up to jasmine 5. */
  expected?: unknown;
  actual?: unknown;
}

/** Asked only for a class, jasmine leaves out the message that would show the error to be a crash. */
const HIDDEN_CRASH = /but it (threw|was rejected with type) (Type|Reference)Error\.$/;
const COMPARISON = /^Expected (?:\$\S* = )?(.+?) to (?:be|equal) (.+?)\.(?: Tip: .*)?$/;

/** `thrown` is the error itself, which reporters are not given. */
export function errorOf(failure: FailedExpectation, thrown?: unknown): ReportedError {
  const { matcherName = '', message } = failure;
  const stack = failure.stack ?? '';
  if (/Timeout - Async (function|callback)/.test(message)) return { message, timedOut: true };
  if (/^Failed\b/.test(message) && !(thrown instanceof Error)) return { message, stack, assertion: true };
  if (!/^to|^nothing$/.test(matcherName) && !message.startsWith('Expected '))
    return thrown ? reportError(thrown) : reportStack(`${message}\n${stack}`);
  return { message, stack, assertion: true, fromSource: HIDDEN_CRASH.test(message), ...valuesOf(failure) };
}

function valuesOf(failure: FailedExpectation): Pick<ReportedError, 'expected' | 'actual'> {
  const { matcherName = '', message, expected, actual } = failure;
  if ('actual' in failure && /^to(Be|Equal)$/.test(matcherName) && !message.includes(' not '))
    return { expected: show(expected), actual: show(actual) };
  const [, got, wanted] = COMPARISON.exec(message) ?? [];
  return got?.endsWith(' not') ? {} : { expected: wanted, actual: got };
}
