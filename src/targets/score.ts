// A target's score: its history's risk, times how much of it is untested, times what a fault there would cost.
import type { Gap, Reason } from './target.ts';

/** Old coverage is not known, so no backtest can tune these. They are judgement. */
const STAKES: [anyOf: Reason['signal'][], factor: number][] = [
  [['security', 'money'], 3],
  [['unguarded_fix'], 3],
  [['error_path'], 1.25],
  [['drift'], 1.25],
];

/** What a function counts for when its tests lag but its lines all run. */
const LEAST_GAP = 0.01;

/** A line that runs counts as this much of a line that does not. */
const WEAK_LINE = 0.25;
/** A fault that happened once and can come back stands for at least this much of its function. */
const UNGUARDED = 0.5;

/** From 0 to 1: `share` of a function's `lines` are untested by coverage, and it has these other `gaps`. */
export function shareWith(share: number, gaps: Gap[], lines: number): number {
  const weak = (WEAK_LINE * new Set(gaps.map(({ line }) => line)).size) / lines;
  return Math.min(1, Math.max(share + weak, gaps.some(({ kind }) => kind === 'fix') ? UNGUARDED : 0));
}

export function scoreOf(risk: number, gapShare: number, why: Reason[] = []): number {
  const stakes = STAKES.reduce(
    (product, [signals, factor]) => (why.some(({ signal }) => signals.includes(signal)) ? product * factor : product),
    1,
  );
  return Number((risk * Math.max(LEAST_GAP, gapShare) ** 0.75 * stakes).toPrecision(4));
}

/** With nothing tested, and every signal but those that are `ruledOut`. It errs upwards, past any rounding. */
export function highestScore(risk: number, ruledOut: Reason['signal'][]): number {
  const possible = STAKES.filter(([signals]) => signals.some((signal) => !ruledOut.includes(signal)));
  return possible.reduce((product, [, factor]) => product * factor, risk * 1.001);
}
