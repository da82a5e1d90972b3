// One suite in its scratch copies, with a run of it as it is.
import os from 'node:os';
import type { Project } from '../../config/project.ts';
import { createScratch } from '../../runners/scratch/scratch.ts';
import { Bench } from '../proof/bench.ts';
import { Baseline } from './baseline.ts';
import { Switch } from './switch.ts';

const MOST_JOBS = 4;
/** Another copy has to start its runner, or compile, before it helps. */
const WORTH_A_JOB_MS = 20_000;

export interface Ground {
  bench: Bench;
  board: Switch;
}

export class Lab {
  readonly first: Ground;
  readonly baseline: Baseline;
  private readonly project: Project;
  private readonly jobs: number;
  private readonly others: Ground[] = [];

  constructor(project: Project, bench: Bench, jobs = Math.min(MOST_JOBS, os.availableParallelism())) {
    this.project = project;
    this.first = { bench, board: new Switch(bench.scratch) };
    this.baseline = new Baseline(bench);
    this.jobs = jobs;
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
    const { bench } = this.first;
    if (this.others[index]) return this.others[index];
    const scratch = await createScratch(this.project, bench.scratch.confinement);
    const ground = { bench: new Bench(scratch, bench.suite), board: new Switch(scratch) };
    this.others.push(ground);
    return ground;
  }
}
