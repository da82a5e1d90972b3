// What instrumented code calls. Each probe gives back the value that the code would have had without it.
import { escapeRegExp } from '../../../../system/wording.ts';
import { type Evaluation, MAX_EVALUATIONS, type Operand, type Reply } from '../../../harness/protocol.ts';
import { SEARCHES } from './messages.ts';
import { primitiveValue } from './snapshot.ts';
import { state } from './state.ts';

const MAX_SOUGHT = 12;
const MAX_SEARCHED = 500;

export const trace = {
  statements: new Set<number>(),
  /** By the site and the result. */
  evaluations: new Map<number, Evaluation[]>(),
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
    evaluations: new Map(),
    sought: new Map(),
    coerced: false,
    last: -1,
    thrown: undefined,
  });
}

export function readTrace(linesOf: number[][]): Pick<Reply, 'lines' | 'evaluations' | 'sought' | 'coerced'> {
  const lines = [...new Set([...trace.statements].flatMap((probe) => linesOf[probe] ?? []))];
  const sought = [...trace.sought].slice(-MAX_SOUGHT).map(([pattern, text]): [string, string] => [text, pattern]);
  return { lines, evaluations: [...trace.evaluations.values()].flat(), sought, coerced: trace.coerced };
}

function decided(site: number, result: boolean, sort?: Evaluation[2], ...values: unknown[]): boolean {
  if (!state.inCase || probes.mutant !== undefined) return result;
  const key = site * 2 + +result;
  const kept = trace.evaluations.get(key)?.slice(0, sort ? MAX_EVALUATIONS - 1 : 0) ?? [];
  const operands = values.map(operandOf);
  const isKnown = sort && operands.every((operand) => operand !== undefined);
  trace.evaluations.set(key, [...kept, isKnown ? [site, result, sort, ...operands] : [site, result]]);
  return result;
}

function operandOf(value: unknown): Operand | undefined {
  const known = primitiveValue(value);
  return known?.kind === 'string' || Number.isFinite(value) ? (value as Operand) : known;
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
  /** The id of the mutant that runs. */
  mutant: undefined as string | undefined,
  fuel(): void {
    if (--state.fuel < 0) throw new Error('heal stopped a call that ran too long');
  },
  statement(id: number): void {
    if (state.inCase) trace.statements.add((trace.last = id));
  },
  thrown: (error: unknown): unknown => (trace.thrown = error),
  test: (site: number, value: unknown): unknown => (decided(site, Boolean(value)), value),
  present: (site: number, value: unknown): unknown => (decided(site, value !== null && value !== undefined), value),
  compare(site: number, left: unknown, operator: string, right: unknown): boolean {
    const isOrder = operator[0] === '<' || operator[0] === '>';
    const isAlike = (isNumeric(left) && isNumeric(right)) || (typeof left === 'string' && typeof right === 'string');
    if (isOrder && !isAlike && left !== undefined && right !== undefined) trace.coerced ||= state.inCase;
    const result = (COMPARISONS[operator] as (left: unknown, right: unknown) => boolean)(left, right);
    return decided(site, result, isOrder ? 'order' : 'equality', left, right);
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
