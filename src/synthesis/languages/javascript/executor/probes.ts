// What instrumented code calls. Each probe gives back the value that the code would have had without it.
import { escapeRegExp } from '../../../../system/wording.ts';
import type { Outcome } from '../../../model/cases.ts';
import type { Value } from '../../../model/values.ts';
import { SEARCHES, WAYS } from './messages.ts';
import { primitiveValue } from './snapshot.ts';
import { state } from './state.ts';

const MAX_COMPARED = 12;
const MAX_SEARCHED = 500;

export const trace = {
  statements: new Set<number>(),
  distances: new Map<number, number>(),
  compared: new Map<number, [unknown, unknown]>(),
  sought: new Map<string, string>(),
  coerced: false,
  /** The latest statement, which is where a crash is looked for. */
  last: -1,
  /** What a `throw` statement of the project threw last. */
  thrown: undefined as unknown,
};

export function resetTrace(): void {
  Object.assign(trace, {
    statements: new Set(),
    distances: new Map(),
    compared: new Map(),
    sought: new Map(),
    coerced: false,
    last: -1,
    thrown: undefined,
  });
}

export function readTrace(): Pick<Outcome, 'lines' | 'approaches' | 'compared' | 'sought' | 'coerced'> {
  const compared = [...trace.compared.values()].slice(-MAX_COMPARED).flatMap((pair): [Value, Value][] => {
    const [left, right] = pair.map(primitiveValue);
    return left && right ? [[left, right]] : [];
  });
  const sought = [...trace.sought].slice(-MAX_COMPARED).map(([pattern, text]): [string, string] => [text, pattern]);
  return { lines: [...trace.statements], approaches: [...trace.distances], compared, sought, coerced: trace.coerced };
}

function approach(branch: number, distance: number): void {
  if (state.inCase && !((trace.distances.get(branch) ?? Infinity) <= distance)) trace.distances.set(branch, distance);
}

function decided(site: number, result: boolean, gap: number): boolean {
  const distance = gap > 0 && gap < 1e12 ? gap : gap === 0 ? 1e-3 : 1e12;
  approach(site * 3 + WAYS.true, result ? 0 : distance);
  approach(site * 3 + WAYS.false, result ? distance : 0);
  return result;
}

function gapBetween(left: unknown, right: unknown): number {
  if (typeof left === 'number' && typeof right === 'number') return Math.abs(left - right);
  if (typeof left !== 'string' || typeof right !== 'string') return 1;
  let shared = 0;
  while (shared < left.length && left[shared] === right[shared]) shared++;
  return Math.max(left.length, right.length) - shared;
}

const isNumeric = (value: unknown): boolean =>
  typeof value === 'number' || typeof value === 'bigint' || value instanceof Date;

const COMPARISONS: Record<string, (left: number, right: number) => boolean> = {
  '===': (left, right) => left === right,
  '!==': (left, right) => left !== right,
  /* eslint-disable eqeqeq -- these stand in for the project's own operators */
  '==': (left, right) => left == right,
  '!=': (left, right) => left != right,
  /* eslint-enable eqeqeq */
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

const switched = new Map<number, unknown>();
let searcher: unknown;

export const probes = {
  fuel(): void {
    if (--state.fuel < 0) throw new Error('heal stopped a call that ran too long');
  },
  statement(id: number): void {
    if (state.inCase) trace.statements.add((trace.last = id));
  },
  thrown: (error: unknown): unknown => (trace.thrown = error),
  test: (site: number, value: unknown): unknown => (decided(site, Boolean(value), 1), value),
  present: (site: number, value: unknown): unknown => (decided(site, value !== null && value !== undefined, 1), value),
  compare(site: number, left: unknown, operator: string, right: unknown): boolean {
    const gap = gapBetween(left, right);
    if (left !== right && state.inCase) trace.compared.set(site, [left, right]);
    if (operator[0] === '<' || operator[0] === '>') {
      const isText = typeof left === 'string' && typeof right === 'string';
      if (isNumeric(left) && isNumeric(right)) approach(site * 3 + WAYS.boundary, gap < 1e12 ? gap : 1e12);
      else if (!isText && left !== undefined && right !== undefined) trace.coerced ||= state.inCase;
    }
    return decided(site, (COMPARISONS[operator] as (left: unknown, right: unknown) => boolean)(left, right), gap);
  },
  switchOn: (id: number, value: unknown): unknown => (switched.set(id, value), value),
  caseOf: (site: number, id: number, value: unknown): unknown => (
    probes.compare(site, switched.get(id), '===', value),
    value
  ),
  /** The two sides of `text.startsWith('#')` or `pattern.test(text)`, one after the other. */
  searcher: (value: unknown): unknown => (searcher = value),
  sought(method: string, value: unknown): unknown {
    const [text, wanted] = searcher instanceof RegExp ? [value, searcher] : [searcher, value];
    const literal = typeof wanted === 'string' && SEARCHES[method]?.split('{}').join(escapeRegExp(wanted));
    const pattern = wanted instanceof RegExp ? wanted.source : literal;
    if (state.inCase && pattern && typeof text === 'string' && text.length < MAX_SEARCHED)
      trace.sought.set(pattern, text);
    return value;
  },
  /** An operand of arithmetic. Text that holds a number passes, as code often converts it this way. */
  number(value: unknown): unknown {
    if (!isNumeric(value) && !(typeof value === 'string' && /^-?[\d.]+$/.test(value))) trace.coerced ||= state.inCase;
    return value;
  },
  /** An operand of `+`, or a part of a template. */
  joined(value: unknown): unknown {
    if (
      value === undefined ||
      value === null ||
      typeof value === 'function' ||
      Object.getPrototypeOf(value) === Object.prototype
    ) {
      trace.coerced ||= state.inCase;
    }
    return value;
  },
};
