// Runs inside the launcher.
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { reportStack, sidesOf } from '../javascript/report-error.ts';
import type { ReportedError } from '../run-event.ts';

interface Detail {
  label: string;
  formatted: string;
}

export interface AvaError {
  message?: string;
  stack?: string;
  /** The method that failed. ava also wraps what a test throws, and then names none. */
  assertion?: string;
  improperUsage?: unknown;
  source?: { file: string; line: number } | null;
  /** Since ava 6. */
  formattedDetails?: Detail[];
  formattedError?: string;
  /** Up to ava 5. */
  values?: Detail[];
  formatted?: string;
}

const TIMED_OUT = /^Test timeout exceeded|^Promise returned by test never resolved/;
const NO_SNAPSHOT = /^No snapshot available/;

export function errorOf(error: AvaError): ReportedError {
  const { message = error.formattedError ?? error.formatted ?? '', stack = '', assertion } = error;
  const details = (error.formattedDetails ?? error.values ?? []).map(({ label, formatted }) => ({
    label,
    formatted: stripVTControlCharacters(formatted),
  }));
  const text = [message, ...details.map(({ label, formatted }) => `${label} ${formatted}`)].join('\n').trim();
  if (TIMED_OUT.test(message)) return { message, timedOut: true };
  if (!assertion) return /^\w*Error\b.*: /m.test(stack) ? reportStack(stack) : { message: text, stack };
  if (error.improperUsage || NO_SNAPSHOT.test(message)) return { message: text, stack };
  return failedCheck(error, text, details);
}

/** The stack of a failed `t.throws` is that of the error which it did not expect, so the place comes from `source`. */
function failedCheck({ assertion, source, stack }: AvaError, text: string, details: Detail[]): ReportedError {
  const diff = details.find(({ label }) => label.startsWith('Difference'))?.formatted;
  const sides = diff === undefined ? undefined : sidesOf(diff.replace(/^([-+ ]) /gm, '$1'), '+');
  const [expected, actual] = [sides?.expected, sides?.actual].map((side) => side?.replace(/\s*\n\s*/g, ' '));
  const file = source?.file.replace(/^file:.*/, (url) => fileURLToPath(url));
  const method = assertion?.replace(/^t\.|\(\)$/g, '');
  return {
    message: `t.${method}() failed: ${sides ? `expected ${expected}, got ${actual}\n` : ''}${text}`,
    assertion: true,
    stack,
    frames: source && file ? [{ file, line: source.line }] : undefined,
    ...sides,
  };
}
