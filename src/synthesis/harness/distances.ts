// From the raw operands that a runtime reports, how near a case came to each branch.
import type { Outcome } from '../model/cases.ts';
import { keyOf, numberValue, stringValue, type Value } from '../model/values.ts';
import type { Evaluation, Operand } from './protocol.ts';

/** Each condition has three branches, numbered from its site times three. */
const WAYS = { true: 0, false: 1, boundary: 2 };
const FARTHEST = 1e12;
/** `a < b` is false for equal values, but only just. */
const NEAREST_MISS = 1e-3;
const MAX_COMPARED = 24;

export function approachesOf(evaluations: Evaluation[]): Pick<Outcome, 'approaches' | 'compared'> {
  const distances = new Map<number, number>();
  const approach = (branch: number, distance: number): void => {
    if (distance < (distances.get(branch) ?? Infinity)) distances.set(branch, distance);
  };
  const compared = new Map<string, [Value, Value]>();
  for (const [site, result, sort, left, ...others] of evaluations) {
    const gap = Math.min(FARTHEST, ...others.map((right) => gapBetween(left, right)), others.length > 0 ? Infinity : 1);
    if (sort === 'order' && typeof left === 'number') approach(site * 3 + WAYS.boundary, gap);
    approach(site * 3 + WAYS.true, result ? 0 : gap || NEAREST_MISS);
    if (result !== null) approach(site * 3 + WAYS.false, result ? gap || NEAREST_MISS : 0);
    for (const right of others) {
      if (left !== undefined && left !== right) compared.set(keyOf([left, right]), [valueOf(left), valueOf(right)]);
    }
  }
  return { approaches: [...distances], compared: [...compared.values()].slice(-MAX_COMPARED) };
}

function gapBetween(left: Operand | undefined, right: Operand): number {
  if (typeof left === 'number' && typeof right === 'number') return Math.abs(left - right);
  // Arithmetic on the wrong type gives NaN, which no step brings nearer.
  if (typeof left === 'object' && left.kind === 'number') return FARTHEST;
  if (typeof left !== 'string' || typeof right !== 'string') return 1;
  let shared = 0;
  while (shared < left.length && left[shared] === right[shared]) shared++;
  return Math.max(left.length, right.length) - shared;
}

function valueOf(operand: Operand): Value {
  if (typeof operand === 'object') return operand;
  return typeof operand === 'number' ? numberValue(operand) : stringValue(operand);
}
