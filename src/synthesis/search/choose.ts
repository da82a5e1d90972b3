import { sumBy } from '../../system/collections.ts';
import { checkedLeaves } from '../oracle/expectations.ts';
import { type Goal, leftBy, metBy, ofKind } from './goals.ts';
import type { KillMatrix } from './kill-matrix.ts';
import { isBlank } from './reading-cost.ts';
import type { Trial } from './trial.ts';

/** A trial, and the goals that no test chosen before it meets. */
export interface Choice {
  trial: Trial;
  met: Goal[];
}

const WORTH = { line: 3, keyMutant: 1, otherMutant: 0.2, documented: 4 };
/** A test that adds no line may be this much harder to read than the plainest. */
const MAX_EXTRA_COST = 9;
const MAX_BRANCH_COST = 40;
/** What the user pointed at comes before all else. */
const FOCUS_LEAD = 10;

const meets = ({ met }: Choice, kind: Goal['kind']): boolean => ofKind(kind, met).length > 0;
const meetsKey = ({ met }: Choice, kind: Goal['kind']): boolean => ofKind(kind, met).some(({ isKey }) => isKey);

/**
 * Greedy, by gain for the reading effort. Each choice catches a mutant that those before it miss, as the proof demands.
 * `slack` is the cost that shrinking may yet take off.
 */
export function choose(candidates: Trial[], goals: Goal[], kills: KillMatrix, limit: number, slack = 0): Choice[] {
  const plainest = Math.min(...candidates.filter(({ outcome }) => !outcome.thrown).map(({ cost }) => cost), 100);
  const isReadable = (choice: Choice): boolean => {
    const { cost, grade, documented, isPlain, isPlausible, isMisuse } = choice.trial;
    const isInFocus = choice.met.some((goal) => goal.isInFocus);
    if (isInFocus && grade === 'good') return true;
    const isSingledOut = meetsKey(choice, 'branch');
    if (grade !== 'good') return isMisuse && isSingledOut;
    // Shrinking may yet make it plausible, and a case that the author singled out is worth an odd input.
    if (!isPlausible && slack === 0 && !isSingledOut) return documented === true;
    const most = Math.max(plainest + MAX_EXTRA_COST, meets(choice, 'branch') ? MAX_BRANCH_COST : 0) + slack;
    return documented || isPlain || cost <= most;
  };
  const isWorthy = (choice: Choice): boolean =>
    meets(choice, 'line') ? meets(choice, 'mutant') : isReadable(choice) && meetsKey(choice, 'mutant');
  // Gain has diminishing worth, or one tangled test would beat two plain ones.
  const worthOf = ({ trial, met }: Choice): number => {
    const caught = sumBy(ofKind('mutant', met), ({ isKey }) => WORTH[isKey ? 'keyMutant' : 'otherMutant']);
    // An input that stays odd is there for its lines, and earns nothing by being odder still.
    const credit = slack === 0 && isOdd(trial) ? Math.min(caught, WORTH.keyMutant) : caught;
    const gain = (ofKind('line', met).length * WORTH.line + credit) ** 0.7;
    return (gain * (trial.documented ? WORTH.documented : 1)) / trial.cost;
  };
  const chosen: Choice[] = [];
  for (let open = goals; chosen.length < limit;) {
    const isFirst = chosen.length === 0;
    const [best] = candidates
      .map((trial) => ({ trial, met: metBy(trial, open) }))
      .filter(isWorthy)
      .sort((one, other) => rankOf(one, isFirst) - rankOf(other, isFirst) || worthOf(other) - worthOf(one));
    if (!best) break;
    chosen.push(best);
    open = leftBy([best.trial], open, kills);
  }
  return chosen;
}

function rankOf(choice: Choice, isFirst: boolean): number {
  return rankByGain(choice, isFirst) - (choice.met.some(({ isInFocus }) => isInFocus) ? FOCUS_LEAD : 0);
}

/** New lines come before new branches, those before mutants alone, and the happy path before errors and empty results. */
function rankByGain(choice: Choice, isFirst: boolean): number {
  const { trial, met } = choice;
  const { thrown } = trial.outcome;
  const oddness = isOdd(trial) ? 0.5 : 0;
  if (!meets(choice, 'line')) return (meets(choice, 'branch') ? 4 : 5) + oddness;
  if (trial.grade !== 'good') return 3;
  if (thrown && !ofKind('line', met).some(({ line }) => line === thrown.line)) return 2;
  return (isFirst && checkedLeaves(trial.outcome).every(isBlank) ? 1 : 0) + oddness;
}

const isOdd = ({ documented, isPlausible, grade }: Trial): boolean => !documented && (!isPlausible || grade !== 'good');
