// One suite in its scratch copies, with a run of it as it is.
import os from 'node:os';
import type { Project } from '../../config/project.ts';
import { BASELINE_MEND, massFailureOf, shortfallOf } from '../../runners/measurement.ts';
import type { Suite } from '../../runners/runner.ts';
import { type Scratch, createScratch } from '../../runners/scratch/scratch.ts';
import { HealError } from '../../system/errors.ts';
import { Bench, type TimedRun } from '../proof/bench.ts';
import { SUITE_LIMIT_MS } from '../proof/group.ts';
import { Prior } from './prior.ts';
import type { Ground } from './record.ts';
import { Switch } from './switch.ts';

const MOST_JOBS = 4;
/** Another copy has to start its runner, or compile, before it helps. */
const WORTH_A_JOB_MS = 20_000;

export class Lab {
  readonly first: Ground;
  readonly prior: Prior;
  private readonly project: Project;
  private readonly jobs: number;
  private readonly others: Ground[] = [];

  constructor(project: Project, bench: Bench, plain: TimedRun, jobs = Math.min(MOST_JOBS, os.availableParallelism())) {
    this.project = project;
    this.first = { bench, board: new Switch(bench.scratch), plain };
    this.prior = new Prior([plain], plain.ms);
    this.jobs = jobs;
  }

  /** Throws `baseline_failed` unless the suite can say something. */
  static async open(project: Project, scratch: Scratch, suite: Suite, jobs?: number): Promise<Lab> {
    const bench = new Bench(scratch, suite);
    const plain = await bench.run(undefined, { purpose: 'baseline', timeoutMs: SUITE_LIMIT_MS }, 'fresh');
    const shortfall = shortfallOf(plain) ?? massFailureOf(plain);
    if (!shortfall) return new Lab(project, bench, plain, jobs);
    const message = `In the scratch copy, the suite (${suite.runner}) ${shortfall.what}.\n${shortfall.cause}`;
    throw new HealError('baseline_failed', message.trim(), BASELINE_MEND);
  }

  /** Hands the items out in their order. Further copies join in once the rest looks long enough. */
  async share<Item>(items: Item[], work: (item: Item, ground: Ground) => Promise<void>): Promise<void> {
    const waiting = [...items];
    const start = performance.now();
    const helping: Promise<void>[] = [];
    const serve = async (ground: Ground): Promise<void> => {
      for (let item; (item = waiting.shift()) !== undefined;) {
        await work(item, ground);
        const leftMs = ((performance.now() - start) * waiting.length) / (items.length - waiting.length);
        const isWanted = leftMs > WORTH_A_JOB_MS && helping.length + 1 < this.jobs;
        if (isWanted && !ground.bench.scratch.confinement.turns.isCrowded)
          join(this.another(helping.length).then(serve));
      }
    };
    const failures: unknown[] = [];
    const guarded = (job: Promise<void>): Promise<void> =>
      job.catch((error: unknown) => void (failures.push(error), waiting.splice(0)));
    const join = (job: Promise<void>): number => helping.push(guarded(job));
    await guarded(serve(this.first));
    for (const job of helping) await job;
    if (failures.length > 0) throw failures[0];
  }

  /** Ends the runners, and removes the further copies. The first may still hold a mutant. */
  abandon(): void {
    for (const { bench } of [this.first, ...this.others]) bench.runner.close();
    for (const { bench } of this.others.splice(0)) bench.scratch.remove();
  }

  private async another(index: number): Promise<Ground> {
    const { bench, plain } = this.first;
    if (this.others[index]) return this.others[index];
    const scratch = await createScratch(this.project, bench.scratch.confinement);
    const ground = { bench: new Bench(scratch, bench.suite), board: new Switch(scratch), plain };
    this.others.push(ground);
    return ground;
  }
}
