import { messageOf } from '../../system/errors.ts';
import { textOf } from '../chunks.ts';
import { UnreadableReport } from '../report.ts';

export function parseJson(chunks: Iterable<Buffer>): unknown {
  const text = [...textOf(chunks)].join('');
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UnreadableReport(`its JSON is cut off or damaged: ${messageOf(error)}`);
  }
}

/** `what` names the value in the error. */
export function asObject(value: unknown, what: string): Record<string, unknown> {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  throw new UnreadableReport(`${what} is missing or not an object`);
}

export function asList(value: unknown, what: string): unknown[] {
  if (Array.isArray(value)) return value;
  throw new UnreadableReport(`${what} is missing or not a list`);
}

export function asCount(value: unknown, what: string): number {
  if (typeof value === 'number') return value;
  throw new UnreadableReport(`it is damaged: ${what} has a count that is no number`);
}

export function asLine(value: unknown, what: string): number {
  if (Number.isSafeInteger(value)) return value as number;
  throw new UnreadableReport(`${what} has a line that is no whole number`);
}
