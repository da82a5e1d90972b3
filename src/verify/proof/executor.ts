// Runs the tests on trial against mutants.
import type { Failure, TestResult } from '../../runners/result.ts';
import type { Warmth } from '../../runners/warm/hosts.ts';
import { type Mutant, applyMutant } from '../mutants/mutants.ts';
import { type MutationSubject, isOwnThrow } from '../mutants/subject.ts';
import type { Bench, Variant } from './bench.ts';
import type { Kill, MutantRun } from './mutant-result.ts';
import type { Roster } from './roster.ts';
import { type Stability, patienceFor, troubleOf } from './stability.ts';
import type { CandidateTest } from './verdict.ts';

export class MutantExecutor {
  readonly bench: Bench;
  readonly roster: Roster;
  /** The fastest way to run that was seen to notice a change to the file. */
  warmth: Warmth = 'isolated';
  private readonly patienceMs: number;
  private slowestMs = 0;
  /** Of the mutants that all tests passed in a kept process. A failure may come sooner than the test's end. */
  private slowestReusedMs: number | undefined;
  private readonly alone = new Map<CandidateTest, string | undefined>();

  constructor(bench: Bench, { roster, ms, tallies }: Stability) {
    this.bench = bench;
    this.roster = roster;
    this.patienceMs = patienceFor(ms);
    // The only test on trial has run by itself already.
    for (const [test, { trouble }] of tallies.size === 1 ? tallies : []) this.alone.set(test, trouble);
  }

  /** For a mutant that is expected to end. */
  get limitMs(): number {
    return 10_000 + 4 * this.slowestMs;
  }

  /** The fastest way to run in which no earlier run's modules or globals are left. */
  get cleanWarmth(): Warmth {
    return this.bench.runner.serves('isolated') ? 'isolated' : this.warmth;
  }

  /** The tests that do not pass. Its time, which takes in a compiler's, sets the limit for mutants. */
  async failing(variant: Variant | undefined, tests: CandidateTest[], warmth?: Warmth): Promise<CandidateTest[]> {
    const run = await this.bench.run(variant, { ...this.roster.select(tests), timeoutMs: this.patienceMs }, warmth);
    if (run.outcome !== 'timed_out') this.slowestMs = Math.max(this.slowestMs, run.ms);
    const byTest = this.roster.split(run.tests);
    return tests.filter((test) => troubleOf(test, byTest.get(test), run) !== undefined);
  }

  async passWhenReused(tests: CandidateTest[]): Promise<boolean> {
    return (await this.failing(undefined, tests, 'reused')).length === 0;
  }

  /** One run serves all the tests, unless a crash ends it before some have had their turn. */
  async run(
    subject: MutationSubject,
    mutant: Mutant,
    tests: CandidateTest[],
    warmth = this.warmth,
  ): Promise<MutantRun> {
    const [killers, passed] = [new Map<CandidateTest, Kill>(), new Set<CandidateTest>()];
    const timeoutMs = this.limitFor(mutant, warmth);
    for (let waiting = tests; waiting.length > 0;) {
      const request = { ...this.roster.select(waiting), timeoutMs };
      const run = await this.bench.run(variantOf(subject, mutant), request, warmth);
      const byTest = this.roster.split(run.tests);
      const answered = waiting.filter((test) => byTest.has(test));
      for (const test of answered) {
        const kill = killOf(subject, mutant, byTest.get(test) ?? []);
        if (kill) killers.set(test, kill);
        else passed.add(test);
      }
      if (run.outcome === 'timed_out') return { status: 'timeout', killers, passed };
      if (warmth === 'reused' && run.outcome === 'passed')
        this.slowestReusedMs = Math.max(this.slowestReusedMs ?? 0, run.ms);
      if (answered.length === 0) break;
      waiting = waiting.filter((test) => !byTest.has(test));
    }
    if (killers.size > 0) return { status: 'killed', killers, passed };
    return { status: tests.every((test) => passed.has(test)) ? 'survived' : 'unviable', killers, passed };
  }

  /** A time-out is no catch, so a short limit can prove nothing falsely. A kept process has no start to wait for. */
  private limitFor({ mayHang }: Mutant, warmth: Warmth): number {
    const isReused = warmth === 'reused';
    const usualMs = isReused ? Math.min(this.slowestMs, this.slowestReusedMs ?? Infinity) : this.slowestMs;
    if (mayHang) return (isReused ? 500 : 1000) + 2 * usualMs;
    return isReused ? 1500 + 4 * usualMs : this.limitMs;
  }

  /** Why the test does not pass by itself, if it does not. The tests that it leans on may be about to go. */
  async troubleAlone(test: CandidateTest): Promise<string | undefined> {
    if (!this.alone.has(test)) {
      const run = await this.roster.runApart([test], (selection) =>
        this.bench.run(undefined, { ...selection, timeoutMs: this.patienceMs }, this.cleanWarmth),
      );
      this.alone.set(test, troubleOf(test, this.roster.split(run.tests).get(test), run));
    }
    return this.alone.get(test);
  }
}

export function variantOf({ file, text }: MutationSubject, mutant: Mutant): Variant {
  return { file, text: applyMutant(text, mutant) };
}

function killOf(subject: MutationSubject, mutant: Mutant, results: TestResult[]): Kill | undefined {
  const failures = results.flatMap(({ failure, failedAttempt }) => failure ?? failedAttempt ?? []);
  if (failures.length === 0) return undefined;
  if (failures.some(isFailedCheck) || mutant.crashes) return 'assertion';
  const places = failures.flatMap(({ category, thrownAt }) => (category === 'timeout' ? [] : (thrownAt ?? [])));
  return places.some(({ file, line }) => file === subject.file && isOwnThrow(subject, mutant, line))
    ? 'own_throw'
    : 'crash';
}

/** In a browser, a check that some text is shown fails by not finding it. */
function isFailedCheck({ category, errorType }: Failure): boolean {
  return category === 'assertion' || (category === 'stale-selector' && errorType === 'AssertionError');
}
