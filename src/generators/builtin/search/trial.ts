import type { Material } from '../inputs/material.ts';
import { spotsOf } from '../inputs/spots.ts';

import type { Case, Outcome } from '../model/cases.ts';
import { checkedLeaves } from '../model/expectations.ts';
import { fitsSlot, requiredCount, slotAt } from '../model/shapes.ts';
import type { Subject } from '../model/subject.ts';
import type { Value } from '../model/values.ts';
import { costOfCall, costOfInput, costOfResult } from './reading-cost.ts';

/** A case that has been run, and what a reader would make of it. */
export interface Trial {
  calls: Case;
  outcome: Outcome;
  wellTyped: boolean;
  /** `odd` makes a test only where nothing `good` reaches the same lines. */
  grade: 'good' | 'odd' | 'unusable';
  /** The effort of reading it. */
  cost: number;
  /** Short, and made of everyday values. */
  isPlain: boolean;
  /** The docs give its result. */
  documented?: boolean;
}

const MAX_CHECKED = 24;
const GRADE_COSTS = { good: 0, odd: 100, unusable: 1000 };
const PLAIN = { calls: 2, cost: 40, input: 2.5 };
const NONSENSE = /undefined|NaN|\[object |=>| at 0x|\d{12}/;

export function judge(tried: Case, outcome: Outcome, material: Material): Trial {
  const calls = outcome.steps.length > 0 ? tried.slice(0, outcome.steps.length) : tried;
  const wellTyped = isWellTyped(calls, material.subject);
  const leaves = checkedLeaves(outcome);
  const spots = spotsOf(calls, material.subject);
  const grade = gradeOf(outcome, leaves, wellTyped, isWellTyped(calls.slice(0, -1), material.subject));
  const repeats = spots.length - new Set(spots.map(({ value }) => (value.kind === 'number' ? value.text : value))).size;
  const isBare =
    spots.length === 0 && calls.some(({ callee }) => material.subject.signatureOf(callee).parameters.length > 0);
  const inputCosts = spots.map((spot) => costOfInput(spot, material));
  const cost =
    GRADE_COSTS[grade] +
    (wellTyped ? 0 : 8) +
    calls.reduce((sum, call) => sum + costOfCall(call, material.subject.signatureOf(call.callee).parameters), 0) +
    (isBare ? 4 : 0) +
    calls.length * 4 +
    calls.filter(({ callee }) => material.subject.signatureOf(callee).inherited).length * 2 +
    // Of two ways to the same code, the shorter shows better what is meant.
    Math.min(outcome.lines.length, 60) * 0.1 +
    inputCosts.reduce((sum, each) => sum + each, 0) +
    repeats * 0.4 +
    outcome.observed.reduce((sum, { value }) => sum + costOfResult(value), 0);
  return {
    calls,
    outcome,
    wellTyped,
    grade,
    cost,
    isPlain: calls.length <= PLAIN.calls && cost <= PLAIN.cost && inputCosts.every((each) => each <= PLAIN.input),
  };
}

function isWellTyped(calls: Case, subject: Subject): boolean {
  return calls.every(({ callee, args }) => {
    const { parameters } = subject.signatureOf(callee);
    return (
      args.length >= requiredCount(parameters) &&
      args.every(
        (arg, index) =>
          fitsSlot(arg, slotAt(parameters, index)) && (arg.kind !== 'made' || isWellTyped([arg.call], subject)),
      )
    );
  });
}

function gradeOf(outcome: Outcome, leaves: Value[], wellTyped: boolean, sceneWellTyped: boolean): Trial['grade'] {
  if (!sceneWellTyped) return 'unusable';
  if (outcome.ending === 'threw') return outcome.coerced ? 'odd' : 'good';
  if (outcome.ending !== 'returned' || leaves.length === 0 || leaves.length > MAX_CHECKED) return 'unusable';
  if (outcome.coerced && !wellTyped) return 'unusable';
  const isNonsense = leaves.some(
    (leaf) =>
      (leaf.kind === 'string' && NONSENSE.test(leaf.value)) || (leaf.kind === 'number' && /^NaN$|e\+/.test(leaf.text)),
  );
  return wellTyped && !isNonsense && !outcome.coerced ? 'good' : 'odd';
}
