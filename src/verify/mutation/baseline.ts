// The suite as it is. A run on instrumented code in which all tests pass can stand for it, and saves a run.
import { BASELINE_MEND, type Shortfall, massFailureOf, shortfallOf } from '../../runners/measurement.ts';
import { HealError } from '../../system/errors.ts';
import type { Bench, TimedRun } from '../proof/bench.ts';
import { SUITE_LIMIT_MS, hasPassed } from '../proof/group.ts';
import { Prior } from './prior.ts';

export class Baseline {
  private readonly bench: Bench;
  private known: { run: TimedRun; prior: Prior } | undefined;

  constructor(bench: Bench) {
    this.bench = bench;
  }

  get isKnown(): boolean {
    return this.known !== undefined;
  }

  adopt(run: TimedRun): void {
    this.known ??= { run, prior: new Prior([run], run.ms) };
  }

  /** Throws `baseline_failed` unless the suite can say something. */
  async get(): Promise<{ run: TimedRun; prior: Prior }> {
    if (this.known) return this.known;
    const take = (purpose: 'test' | 'baseline'): Promise<TimedRun> =>
      this.bench.run(undefined, { purpose, timeoutMs: SUITE_LIMIT_MS }, 'fresh');
    const troubleOf = (run: TimedRun): Shortfall | undefined =>
      shortfallOf(run) ?? massFailureOf(run) ?? totalFailureOf(run);
    let run = await take('test');
    // A build may have dependencies to fetch first. No mutant gets the network, so that run itself is no measure.
    if (run.refusals && troubleOf(run) && !troubleOf(await take('baseline'))) run = await take('test');
    const trouble = troubleOf(run);
    if (trouble) {
      const message = `In the scratch copy, the suite (${this.bench.suite.runner}) ${trouble.what}.\n${trouble.cause}`;
      throw new HealError('baseline_failed', message.trim(), BASELINE_MEND);
    }
    this.adopt(run);
    return this.get();
  }
}

function totalFailureOf({ tests }: TimedRun): Shortfall | undefined {
  const failure = tests.find((test) => test.failure)?.failure;
  return failure && !tests.some(hasPassed) ? { what: 'has no test that passes', cause: failure.message } : undefined;
}
