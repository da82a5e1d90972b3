import type { Mutant } from '../../verify/mutants/mutants.ts';
import { caseOf, isLethal, type Outcome } from '../model/cases.ts';
import { passes } from '../oracle/expectations.ts';
import type { Subject } from '../model/subject.ts';
import type { Trial } from './trial.ts';

/** As the proof counts: `assertion` is a catch, and `error` one only beside an `assertion`. A crash is none. */
type Catch = 'assertion' | 'error' | 'crash';

const MAX_LOSSES = 10;

/** Which trials catch which mutants, as far as they have been tried. */
export class KillMatrix {
  private readonly subject: Subject;
  private readonly found = new Map<Trial, Map<Mutant, Catch | undefined>>();
  private readonly asserting = new Set<Trial>();

  /** A mutant that keeps hanging the code is not worth the wait. */
  private readonly losses = new Map<Mutant, number>();

  constructor(subject: Subject) {
    this.subject = subject;
  }

  async test(trials: Trial[], mutant: Mutant): Promise<void> {
    const untried = trials.filter(
      (trial) => trial.outcome.lines.includes(mutant.line) && !this.found.get(trial)?.has(mutant),
    );
    if (untried.length === 0 || (this.losses.get(mutant) ?? 0) >= MAX_LOSSES) return;
    const outcomes = await this.subject.run(
      untried.map(({ calls, setting }) => caseOf(calls, setting)),
      mutant.id,
    );
    for (const [at, actual] of outcomes.entries()) {
      const trial = untried[at] as Trial;
      if (actual.ending === 'lost')
        this.losses.set(mutant, (this.losses.get(mutant) ?? 0) + (isLethal(actual) ? MAX_LOSSES : 1));
      const result = mutant.crashes && actual.ending === 'crashed' ? 'assertion' : this.catchOf(trial, actual);
      if (result === 'assertion') this.asserting.add(trial);
      this.found.set(trial, (this.found.get(trial) ?? new Map()).set(mutant, result));
    }
  }

  private catchOf({ calls, outcome: expected }: Trial, actual: Outcome): Catch | undefined {
    if (passes(expected, actual)) return undefined;
    const isOtherError = expected.thrown && actual.steps.length === calls.length;
    if (actual.ending === 'threw' && !isOtherError) return 'error';
    const getsToAssert = actual.ending === 'returned' || actual.ending === 'threw';
    return getsToAssert && !this.subject.breaksOn?.(expected, actual) ? 'assertion' : 'crash';
  }

  async catchingAll(trials: Trial[], mutants: Mutant[]): Promise<Trial[]> {
    let left = trials;
    for (const mutant of mutants) {
      await this.test(left, mutant);
      left = left.filter((trial) => this.catches(trial, mutant));
    }
    return left;
  }

  async catchingAny(trials: Trial[], mutants: Mutant[]): Promise<Trial[]> {
    const catchesOne = (trial: Trial): boolean => mutants.some((mutant) => this.credits(trial, mutant));
    for (const mutant of mutants)
      await this.test(
        trials.filter((trial) => !catchesOne(trial)),
        mutant,
      );
    return trials.filter(catchesOne);
  }

  /** A trial that so far only meets errors needs one failed assertion to count. Any mutant will do for that. */
  async backUp(trials: Trial[], mutants: Mutant[]): Promise<void> {
    const lacksIt = (trial: Trial): boolean =>
      !this.asserting.has(trial) && [...(this.found.get(trial)?.values() ?? [])].includes('error');
    for (const mutant of mutants) await this.test(trials.filter(lacksIt), mutant);
  }

  /** Whether the proof would count the catch. */
  credits(trial: Trial, mutant: Mutant): boolean {
    return this.asserting.has(trial) && this.catches(trial, mutant);
  }

  catches(trial: Trial, mutant: Mutant): boolean {
    return this.notices(trial, mutant) && this.found.get(trial)?.get(mutant) !== 'crash';
  }

  /** Fails in any way, which is enough to take the credit from a later test. */
  notices(trial: Trial, mutant: Mutant): boolean {
    return this.found.get(trial)?.get(mutant) !== undefined;
  }
}
