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
/** In a check that some text is shown, the text is the expected value, and no repair may change it. */
const BY_TEXT = /^Locator: +(.*(getByText\(|hasText|text=|has-text).*)/m;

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
  const sought = isExpect && text.includes('not found') ? BY_TEXT.exec(text)?.[1] : undefined;
  const isLost =
    (NOT_FOUND.test(text) && sought === undefined) ||
    (!isExpect && WAITING.test(text) && !text.includes('locator resolved to'));
  const valueOf = (side: string): string | undefined => new RegExp(`^${side}(?: \\w+)?: +(.*)`, 'm').exec(text)?.[1];
  return {
    type: isExpect ? 'AssertionError' : /^(\w*Error): /.exec(text)?.[1],
    message: text,
    stack,
    frames,
    assertion: isExpect && !isLost,
    timedOut: timedOut && !isLost && !isExpect,
    ...(isExpect && !isLost && { expected: valueOf('Expected'), actual: valueOf('Received') }),
    ...(sought !== undefined && { expected: sought, actual: 'no such text' }),
  };
}
