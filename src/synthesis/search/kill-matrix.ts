import { isLethal, type Outcome } from '../model/cases.ts';
import { passes } from '../oracle/expectations.ts';
import type { Edit, Subject } from '../model/subject.ts';
import type { Trial } from './trial.ts';

export interface MutantEdit extends Edit {
  line: number;
}

/** As the proof counts: `assertion` is a catch, and `error` one only beside an `assertion`. A crash is none. */
type Catch = 'assertion' | 'error' | 'crash';

const MAX_LOSSES = 10;

/** Which trials catch which mutants, as far as they have been tried. */
export class KillMatrix {
  private readonly subject: Subject;
  private readonly found = new Map<Trial, Map<MutantEdit, Catch | undefined>>();

  /** A mutant that keeps hanging the code is not worth the wait. */
  private readonly losses = new Map<MutantEdit, number>();

  constructor(subject: Subject) {
    this.subject = subject;
  }

  async test(trials: Trial[], mutant: MutantEdit): Promise<void> {
    const untried = trials.filter(
      (trial) => trial.outcome.lines.includes(mutant.line) && !this.found.get(trial)?.has(mutant),
    );
    if (untried.length === 0 || (this.losses.get(mutant) ?? 0) >= MAX_LOSSES) return;
    const outcomes = await this.subject.run(
      untried.map(({ calls }) => calls),
      mutant,
    );
    for (const [at, actual] of outcomes.entries()) {
      const trial = untried[at] as Trial;
      if (actual.ending === 'lost')
        this.losses.set(mutant, (this.losses.get(mutant) ?? 0) + (isLethal(actual) ? MAX_LOSSES : 1));
      this.found.set(trial, (this.found.get(trial) ?? new Map()).set(mutant, this.catchOf(trial, actual)));
    }
  }

  private catchOf({ calls, outcome: expected }: Trial, actual: Outcome): Catch | undefined {
    if (passes(expected, actual)) return undefined;
    const isOtherError = expected.thrown && actual.steps.length === calls.length;
    if (actual.ending === 'threw' && !isOtherError) return 'error';
    const getsToAssert = actual.ending === 'returned' || actual.ending === 'threw';
    return getsToAssert && !this.subject.breaksOn?.(expected, actual) ? 'assertion' : 'crash';
  }

  async catchingAll(trials: Trial[], mutants: MutantEdit[]): Promise<Trial[]> {
    let left = trials;
    for (const mutant of mutants) {
      await this.test(left, mutant);
      left = left.filter((trial) => this.catches(trial, mutant));
    }
    return left;
  }

  async catchingAny(trials: Trial[], mutants: MutantEdit[]): Promise<Trial[]> {
    const catchesOne = (trial: Trial): boolean => this.of(trial).some((mutant) => mutants.includes(mutant));
    for (const mutant of mutants)
      await this.test(
        trials.filter((trial) => !catchesOne(trial)),
        mutant,
      );
    return trials.filter(catchesOne);
  }

  /** A trial that so far only meets errors needs one failed assertion to count. Any mutant will do for that. */
  async backUp(trials: Trial[], mutants: MutantEdit[]): Promise<void> {
    const lacksIt = (trial: Trial): boolean =>
      this.of(trial).length === 0 && [...(this.found.get(trial)?.values() ?? [])].includes('error');
    for (const mutant of mutants) await this.test(trials.filter(lacksIt), mutant);
  }

  of(trial: Trial): MutantEdit[] {
    const results = [...(this.found.get(trial) ?? [])].filter(([, result]) => result && result !== 'crash');
    return results.some(([, result]) => result === 'assertion') ? results.map(([mutant]) => mutant) : [];
  }

  catches(trial: Trial, mutant: MutantEdit): boolean {
    return this.notices(trial, mutant) && this.found.get(trial)?.get(mutant) !== 'crash';
  }

  /** Fails in any way, which is enough to take the credit from a later test. */
  notices(trial: Trial, mutant: MutantEdit): boolean {
    return this.found.get(trial)?.get(mutant) !== undefined;
  }
}
