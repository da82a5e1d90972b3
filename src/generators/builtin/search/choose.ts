import type { Catches, Fault } from './catches.ts';
import type { Trial } from './trial.ts';

/** A trial, and what no test chosen before it does. */
export interface Choice {
  trial: Trial;
  faults: Fault[];
  lines: number[];
}

/** What is still to be gained for a target. */
export interface Gaps {
  /** No test runs these, so any fault on them is one that the suite misses. */
  lines: Set<number>;
  /** These have a branch that no test takes. */
  branchLines: Set<number>;
  faults: Set<Fault>;
}

const WORTH = { line: 6, likelyFault: 1, otherFault: 0.2, documented: 4 };
/** A test that adds no line has to be this easy to read. */
const MAX_EXTRA_COST = 32;

/** Greedy, by gain for the reading effort. Each choice catches a fault that those before it miss, as the proof demands. */
export function choose(candidates: Trial[], gaps: Gaps, catches: Catches, limit: number): Choice[] {
  const [lines, faults] = [new Set(gaps.lines), new Set(gaps.faults)];
  const isLikely = ({ line }: Fault): boolean => gaps.lines.has(line) || gaps.branchLines.has(line);
  const chosen: Choice[] = [];
  const worthOf = (choice: Choice): number => {
    const { trial } = choice;
    if (choice.faults.length === 0) return 0;
    if (
      choice.lines.length === 0 &&
      (trial.grade !== 'good' || trial.cost > MAX_EXTRA_COST || !choice.faults.some(isLikely))
    )
      return 0;
    const caught = choice.faults.reduce(
      (sum, fault) => sum + (isLikely(fault) ? WORTH.likelyFault : WORTH.otherFault),
      0,
    );
    const gain = choice.lines.length * WORTH.line + caught;
    return (gain * (trial.documented ? WORTH.documented : 1)) / (8 + trial.cost);
  };
  while (chosen.length < limit) {
    const options = candidates.map((trial) => ({
      trial,
      faults: catches.of(trial).filter((fault) => faults.has(fault)),
      lines: trial.outcome.lines.filter((line) => lines.has(line)),
    }));
    const worthy = options.filter((option) => worthOf(option) > 0);
    // New lines first, from good trials before odd ones; then faults alone.
    const rank = ({ trial, lines }: Choice): number => (lines.length === 0 ? 2 : trial.grade === 'good' ? 0 : 1);
    const [best] = worthy.sort((one, other) => rank(one) - rank(other) || worthOf(other) - worthOf(one));
    if (!best) break;
    chosen.push(best);
    for (const line of best.lines) lines.delete(line);
    for (const fault of faults) if (catches.notices(best.trial, fault)) faults.delete(fault);
  }
  return chosen;
}
