import { isLethal, type Outcome } from '../model/cases.ts';
import { passes } from '../model/expectations.ts';
import type { Edit, Subject } from '../model/subject.ts';
import type { Trial } from './trial.ts';

export interface Fault extends Edit {
  line: number;
}

/** As the proof counts: `assertion` is a catch, and `error` one only beside an `assertion`. A crash is none. */
type Catch = 'assertion' | 'error' | 'crash';

const MAX_LOSSES = 10;

/** Which trials catch which faults, as far as they have been tried. */
export class Catches {
  private readonly subject: Subject;
  private readonly found = new Map<Trial, Map<Fault, Catch | undefined>>();

  /** A fault that keeps hanging the code is not worth the wait. */
  private readonly losses = new Map<Fault, number>();

  constructor(subject: Subject) {
    this.subject = subject;
  }

  async test(trials: Trial[], fault: Fault): Promise<void> {
    const untried = trials.filter(
      (trial) => trial.outcome.lines.includes(fault.line) && !this.found.get(trial)?.has(fault),
    );
    if (untried.length === 0 || (this.losses.get(fault) ?? 0) >= MAX_LOSSES) return;
    const outcomes = await this.subject.run(
      untried.map(({ calls }) => calls),
      fault,
    );
    for (const [at, actual] of outcomes.entries()) {
      const trial = untried[at] as Trial;
      if (actual.ending === 'lost')
        this.losses.set(fault, (this.losses.get(fault) ?? 0) + (isLethal(actual) ? MAX_LOSSES : 1));
      this.found.set(trial, (this.found.get(trial) ?? new Map()).set(fault, this.catchOf(trial, actual)));
    }
  }

  private catchOf({ calls, outcome: expected }: Trial, actual: Outcome): Catch | undefined {
    if (passes(expected, actual)) return undefined;
    const isOtherError = expected.thrown && actual.steps.length === calls.length;
    if (actual.ending === 'threw' && !isOtherError) return 'error';
    const getsToAssert = actual.ending === 'returned' || actual.ending === 'threw';
    return getsToAssert && !this.subject.breaksOn?.(expected, actual) ? 'assertion' : 'crash';
  }

  async catchingAll(trials: Trial[], faults: Fault[]): Promise<Trial[]> {
    let left = trials;
    for (const fault of faults) {
      await this.test(left, fault);
      left = left.filter((trial) => this.catches(trial, fault));
    }
    return left;
  }

  async catchingAny(trials: Trial[], faults: Fault[]): Promise<Trial[]> {
    const catchesOne = (trial: Trial): boolean => this.of(trial).some((fault) => faults.includes(fault));
    for (const fault of faults)
      await this.test(
        trials.filter((trial) => !catchesOne(trial)),
        fault,
      );
    return trials.filter(catchesOne);
  }

  /** A trial that so far only meets errors needs one failed assertion to count. Any fault will do for that. */
  async backUp(trials: Trial[], faults: Fault[]): Promise<void> {
    const lacksIt = (trial: Trial): boolean =>
      this.of(trial).length === 0 && [...(this.found.get(trial)?.values() ?? [])].includes('error');
    for (const fault of faults) await this.test(trials.filter(lacksIt), fault);
  }

  of(trial: Trial): Fault[] {
    const results = [...(this.found.get(trial) ?? [])].filter(([, result]) => result && result !== 'crash');
    return results.some(([, result]) => result === 'assertion') ? results.map(([fault]) => fault) : [];
  }

  catches(trial: Trial, fault: Fault): boolean {
    return this.notices(trial, fault) && this.found.get(trial)?.get(fault) !== 'crash';
  }

  /** Fails in any way, which is enough to take the credit from a later test. */
  notices(trial: Trial, fault: Fault): boolean {
    return this.found.get(trial)?.get(fault) !== undefined;
  }
}
