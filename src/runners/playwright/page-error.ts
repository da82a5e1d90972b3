// Runs inside the reporter.
import { stripVTControlCharacters } from 'node:util';
import type { ReportedError } from '../run-event.ts';

export interface PlaywrightError {
  message?: string;
  value?: string;
  stack?: string;
  location?: { file: string; line: number };
}

const WAITING = /waiting for (locator|getBy)/;
const NOT_FOUND = /element\(s\) not found|strict mode violation/;

/** When a test runs out of time, the first error says only that, and the next says what it was waiting for. */
export function pageError(errors: PlaywrightError[], timedOut: boolean): ReportedError {
  const plain = errors.map(({ message, value, stack, location }) => ({
    text: stripVTControlCharacters(message ?? value ?? ''),
    stack: stripVTControlCharacters(stack ?? ''),
    frames: stack?.includes('\n    at ') || !location ? undefined : [location],
  }));
  const {
    text = 'failed',
    stack,
    frames,
  } = (timedOut && plain.find((each) => WAITING.test(each.text))) || plain[0] || {};
  const isExpect = /\bexpect\(\w*\)\.|\bexpect\.to\w+: /.test(text);
  const isLost = NOT_FOUND.test(text) || (!isExpect && WAITING.test(text) && !text.includes('locator resolved to'));
  const valueOf = (side: string): string | undefined => new RegExp(`^${side}(?: \\w+)?: +(.*)`, 'm').exec(text)?.[1];
  return {
    type: isExpect ? 'AssertionError' : /^(\w*Error): /.exec(text)?.[1],
    message: text,
    stack,
    frames,
    assertion: isExpect && !isLost,
    timedOut: timedOut && !isLost && !isExpect,
    ...(isExpect && !isLost && { expected: valueOf('Expected'), actual: valueOf('Received') }),
  };
}
