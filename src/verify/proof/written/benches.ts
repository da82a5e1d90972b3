import type { Project } from '../../../config/project.ts';
import type { Confinement } from '../../../runners/confinement/confinement.ts';
import type { Suite } from '../../../runners/runner.ts';
import { type Scratch, createScratch } from '../../../runners/scratch/scratch.ts';
import { Bench } from '../bench.ts';

/** A copy of the working tree, and a bench in it for each suite. The caller closes each bench. */
export interface Benches {
  scratch: Scratch;
  benchFor(suite: Suite): Bench;
}

export interface BenchTerms {
  project: Project;
  confinement: Confinement;
  /** The tests on trial. */
  groups: Map<Suite, { file: string }[]>;
  say(text: string): void;
  warn(text: string): void;
}

export const COPYING = 'copying the working tree';

/** In a copy that goes when `work` ends. */
export async function withOwnBenches(terms: BenchTerms, work: (benches: Benches) => Promise<void>): Promise<void> {
  terms.say(COPYING);
  const scratch = await createScratch(terms.project, terms.confinement);
  await work({ scratch, benchFor: (suite) => new Bench(scratch, suite) }).finally(scratch.remove);
}
