import type { Material } from '../inputs/material.ts';
import { type Spot, spotsOf } from '../inputs/spots.ts';
import { kindByName, usualNumbers, usualStrings } from '../inputs/vocabulary.ts';
import type { Case, Outcome } from '../model/cases.ts';
import { checkedLeaves, isWhole } from '../model/expectations.ts';
import { fitsSlot, requiredCount, slotAt } from '../model/shapes.ts';
import type { Subject } from '../model/subject.ts';
import { keyOf, type Value } from '../model/values.ts';

/** A case that has been run, and what a reader would make of it. */
export interface Trial {
  calls: Case;
  outcome: Outcome;
  wellTyped: boolean;
  /** `odd` makes a test only where nothing `good` reaches the same lines. */
  grade: 'good' | 'odd' | 'unusable';
  /** The effort of reading it. */
  cost: number;
  /** The docs give its result. */
  documented?: boolean;
}

const MAX_CHECKED = 24;
const GRADE_COSTS = { good: 0, odd: 100, unusable: 1000 };
const NONSENSE = /undefined|NaN|\[object |=>| at 0x/;

export function judge(tried: Case, outcome: Outcome, material: Material): Trial {
  const calls = outcome.steps.length > 0 ? tried.slice(0, outcome.steps.length) : tried;
  const wellTyped = isWellTyped(calls, material.subject);
  const leaves = checkedLeaves(outcome);
  const spots = spotsOf(calls, material.subject);
  const grade = gradeOf(outcome, leaves, wellTyped, isWellTyped(calls.slice(0, -1), material.subject));
  const repeats = spots.length - new Set(spots.map(({ value }) => (value.kind === 'number' ? value.text : value))).size;
  const cost =
    GRADE_COSTS[grade] +
    (wellTyped ? 0 : 10) +
    calls.length * 3 +
    spots.reduce((sum, spot) => sum + costOf(spot, material), 0) +
    repeats * 0.4 +
    leaves.reduce((sum, leaf) => sum + 0.2 + (isWhole(leaf) ? 0 : 1) + (isExtreme(leaf) ? 3 : 0), 0);
  return { calls, outcome, wellTyped, grade, cost };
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
    (leaf) => (leaf.kind === 'string' && NONSENSE.test(leaf.value)) || (leaf.kind === 'number' && leaf.text === 'NaN'),
  );
  return wellTyped && !isNonsense && !outcome.coerced ? 'good' : 'odd';
}

export const isExtreme = (value: Value): boolean => value.kind === 'number' && !(Math.abs(Number(value.text)) < 1e6);

function costOf({ value, slot }: Spot, material: Material): number {
  const named = slot.shape.kind === 'any' && kindByName(slot.name);
  const surprise = named && named !== value.kind ? 4 : 0;
  if (value.kind === 'number') {
    const rank = usualNumbers(slot.name).indexOf(Number(value.text));
    if (rank >= 0) return surprise + 1 + rank * 0.05;
    if (isExtreme(value) || value.text === '-0') return surprise + 8;
    return surprise + (material.isPassedAs(slot.name, value) ? 1.3 : 1.5 + value.text.replace(/0+$/, '').length * 0.4);
  }
  if (value.kind === 'string') {
    const text = value.value;
    const rank = usualStrings(slot.name).indexOf(text);
    if (material.isPassedAs(slot.name, value)) return 1 + text.length * 0.02;
    if (rank >= 0) return surprise + 1.5 + rank * 0.1;
    const unprintable = text.replace(/[ -~]/g, '').length;
    return surprise + (material.isConstant(value) ? 2.2 : 3 + text.length * 0.15) + unprintable;
  }
  if (value.kind === 'code') return surprise + 1 + keyOf(value).length * 0.02;
  return surprise + (value.kind === 'undefined' || value.kind === 'null' ? 2.5 : 1.5);
}
