// Runs inside the reporter.
import { stripVTControlCharacters } from 'node:util';
import type { ReportedError } from '../run-event.ts';

export interface PlaywrightError {
  message?: string;
  value?: string;
  stack?: string;
  location?: { file: string; line: number };
}

const EXPECT = /\bexpect\(\w*\)\.|\bexpect\.to\w+: /;
const WAITING = /waiting for (locator|getBy)/;
const NOT_FOUND = /element\(s\) not found|strict mode violation/;
/** In a check that some text is shown, the text is the expected value, and no repair may change it. */
const BY_TEXT = /^Locator: +(.*(getByText\(|hasText|text=|has-text).*)/m;

/** When a test runs out of time, the first error says only that, and the next says what it was waiting for. */
export function pageError(errors: PlaywrightError[], timedOut: boolean): ReportedError {
  const plain = errors.map(withoutColours);
  const waiting = timedOut ? plain.find(({ message }) => WAITING.test(message)) : undefined;
  const error = waiting ?? plain[0] ?? { message: 'failed' };
  const { message } = error;
  if (EXPECT.test(message)) return { ...error, type: 'AssertionError', ...checkIn(message) };
  const isLost = NOT_FOUND.test(message) || (WAITING.test(message) && !message.includes('locator resolved to'));
  return { ...error, type: /^(\w*Error): /.exec(message)?.[1], timedOut: timedOut && !isLost };
}

function withoutColours({ message, value, stack = '', location }: PlaywrightError): ReportedError {
  return {
    message: stripVTControlCharacters(message ?? value ?? ''),
    stack: stripVTControlCharacters(stack),
    frames: stack.includes('\n    at ') || !location ? undefined : [location],
  };
}

/** An `expect` that did not find its element has checked nothing. */
function checkIn(message: string): Partial<ReportedError> {
  const sought = message.includes('not found') ? BY_TEXT.exec(message)?.[1] : undefined;
  if (sought !== undefined) return { assertion: true, expected: sought, actual: 'no such text' };
  if (NOT_FOUND.test(message)) return { assertion: false };
  const valueOf = (side: string): string | undefined => new RegExp(`^${side}(?: \\w+)?: +(.*)`, 'm').exec(message)?.[1];
  return { assertion: true, expected: valueOf('Expected'), actual: valueOf('Received') };
}
