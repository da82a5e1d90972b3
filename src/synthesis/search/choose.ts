import { branchesTaken } from '../model/cases.ts';
import { checkedLeaves } from '../oracle/expectations.ts';
import { isBlank } from './reading-cost.ts';
import type { KillMatrix, MutantEdit } from './kill-matrix.ts';
import type { Trial } from './trial.ts';

/** A trial, and what no test chosen before it does. */
export interface Choice {
  trial: Trial;
  mutants: MutantEdit[];
  lines: number[];
  branches: number[];
}

/** What is still to be gained for a target. */
export interface Gaps {
  /** No test runs these, so any mutant on them is one that the suite misses. */
  lines: Set<number>;
  /** These have a branch that no test takes. */
  branchLines: Set<number>;
  /** Those of their branches that no known test takes. */
  branches: Set<number>;
  /** Those of them that lead to code of their own, such as a `return` on the line of its `if`. */
  singledOut: Set<number>;
  mutants: Set<MutantEdit>;
}

const WORTH = { line: 3, likelyFault: 1, otherFault: 0.2, documented: 4 };
/** A test that adds no line may be this much harder to read than the plainest. */
const MAX_EXTRA_COST = 9;
const MAX_BRANCH_COST = 40;

/**
 * Greedy, by gain for the reading effort. Each choice catches a mutant that those before it miss, as the proof demands.
 * `slack` is the cost that shrinking may yet take off.
 */
export function choose(candidates: Trial[], gaps: Gaps, kills: KillMatrix, limit: number, slack = 0): Choice[] {
  const [lines, branches, mutants] = [new Set(gaps.lines), new Set(gaps.branches), new Set(gaps.mutants)];
  const isLikely = ({ line }: MutantEdit): boolean => gaps.lines.has(line) || gaps.branchLines.has(line);
  const plainest = Math.min(...candidates.filter(({ outcome }) => !outcome.thrown).map(({ cost }) => cost), 100);
  const chosen: Choice[] = [];
  const isReadable = ({ trial, branches: fresh }: Choice): boolean => {
    const { cost, grade, documented, isPlain, isPlausible, isMisuse } = trial;
    const isSingledOut = fresh.some((branch) => gaps.singledOut.has(branch));
    if (grade !== 'good') return isMisuse && isSingledOut;
    // Shrinking may yet make it plausible, and a case that the author singled out is worth an odd input.
    if (!isPlausible && slack === 0 && !isSingledOut) return documented === true;
    const most = Math.max(plainest + MAX_EXTRA_COST, fresh.length > 0 ? MAX_BRANCH_COST : 0) + slack;
    return documented || isPlain || cost <= most;
  };
  const isWorthy = (choice: Choice): boolean =>
    choice.lines.length > 0 ? choice.mutants.length > 0 : isReadable(choice) && choice.mutants.some(isLikely);
  // Gain has diminishing worth, or one tangled test would beat two plain ones.
  const worthOf = (choice: Choice): number => {
    const caught = choice.mutants.reduce(
      (sum, mutant) => sum + WORTH[isLikely(mutant) ? 'likelyFault' : 'otherFault'],
      0,
    );
    // An input that stays odd is there for its lines, and earns nothing by being odder still.
    const credit = slack === 0 && isOdd(choice.trial) ? Math.min(caught, WORTH.likelyFault) : caught;
    const gain = (choice.lines.length * WORTH.line + credit) ** 0.7;
    return (gain * (choice.trial.documented ? WORTH.documented : 1)) / choice.trial.cost;
  };
  while (chosen.length < limit) {
    const options = candidates.map((trial) => ({
      trial,
      mutants: kills.of(trial).filter((mutant) => mutants.has(mutant)),
      lines: trial.outcome.lines.filter((line) => lines.has(line)),
      branches: branchesTaken(trial.outcome).filter((branch) => branches.has(branch)),
    }));
    const isFirst = chosen.length === 0;
    const [best] = options
      .filter(isWorthy)
      .sort((one, other) => rankOf(one, isFirst) - rankOf(other, isFirst) || worthOf(other) - worthOf(one));
    if (!best) break;
    chosen.push(best);
    for (const line of best.lines) lines.delete(line);
    for (const branch of best.branches) branches.delete(branch);
    for (const mutant of mutants) if (kills.notices(best.trial, mutant)) mutants.delete(mutant);
  }
  return chosen;
}

/** New lines come before new branches, those before mutants alone, and the happy path before errors and empty results. */
function rankOf({ trial, lines, branches }: Choice, isFirst: boolean): number {
  const oddness = isOdd(trial) ? 0.5 : 0;
  if (lines.length === 0) return (branches.length > 0 ? 4 : 5) + oddness;
  if (trial.grade !== 'good') return 3;
  if (throwsElsewhere(trial, lines)) return 2;
  return (isFirst && checkedLeaves(trial.outcome).every(isBlank) ? 1 : 0) + oddness;
}

const isOdd = ({ documented, isPlausible, grade }: Trial): boolean => !documented && (!isPlausible || grade !== 'good');

const throwsElsewhere = ({ outcome: { thrown } }: Trial, lines: number[]): boolean =>
  thrown !== undefined && !lines.includes(thrown.line ?? 0);
