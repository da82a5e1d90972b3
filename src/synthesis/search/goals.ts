// What a test can be for. The search steers by a goal's distance, and chooses the tests that meet the most.
import type { Mutant } from '../../verify/mutants/mutants.ts';
import type { KillMatrix } from './kill-matrix.ts';
import type { Trial } from './trial.ts';

export interface Goal {
  kind: 'line' | 'branch' | 'mutant';
  line: number;
  /** It is surely a gap of the suite, or a case that the author singled out, and so worth a test of its own. */
  isKey: boolean;
  /** 0 where the trial meets it, and Infinity where it comes nowhere near. */
  distance(trial: Trial): number;
  mutant?: Mutant;
  /** The user pointed at its line. */
  isInFocus?: boolean;
}

export const lineGoal = (line: number): Goal => ({
  kind: 'line',
  line,
  isKey: true,
  distance: ({ outcome }) => (outcome.lines.includes(line) ? 0 : Infinity),
});

/** `id` is the branch's place in `Subject.branches`. */
export const branchGoal = (id: number, line: number, isKey: boolean): Goal => ({
  kind: 'branch',
  line,
  isKey,
  distance: ({ outcome }) => outcome.approaches.find(([branch]) => branch === id)?.[1] ?? Infinity,
});

/** Only as far as `kills` has tried it. */
export const mutantGoal = (mutant: Mutant, isKey: boolean, kills: KillMatrix): Goal => ({
  kind: 'mutant',
  line: mutant.line,
  isKey,
  mutant,
  distance: (trial) => (kills.credits(trial, mutant) ? 0 : Infinity),
});

export const metBy = (trial: Trial, goals: Goal[]): Goal[] => goals.filter((goal) => goal.distance(trial) === 0);

export const ofKind = (kind: Goal['kind'], goals: Goal[]): Goal[] => goals.filter((goal) => goal.kind === kind);

export const mutantsAmong = (goals: Goal[]): Mutant[] => goals.flatMap(({ mutant }) => mutant ?? []);

/** Those that the trials leave for another test. Any failure takes the credit for a mutant, even one that earns none. */
export const leftBy = (trials: Trial[], goals: Goal[], kills: KillMatrix): Goal[] =>
  goals.filter(
    (goal) => !trials.some((trial) => (goal.mutant ? kills.notices(trial, goal.mutant) : goal.distance(trial) === 0)),
  );
