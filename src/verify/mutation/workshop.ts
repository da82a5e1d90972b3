// What `heal mutate` and its kin share: the project's suites, and a confined copy that is made when a test must run.
import type { Project } from '../../config/project.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { openConfinement } from '../../runners/confinement/confinement.ts';
import type { WayName } from '../../runners/confinement/way.ts';
import type { Suite } from '../../runners/runner.ts';
import { RUNNERS } from '../../runners/runners.ts';
import { type Scratch, createScratch } from '../../runners/scratch/scratch.ts';
import { learnSecrets } from '../../runners/secrets/secrets.ts';
import { withServicesInTime } from '../../runners/services/with-services.ts';
import type { Suites } from '../../runners/suites.ts';
import { CANCELLED, cancellable } from '../../system/cancellation.ts';
import { memoize } from '../../system/collections.ts';
import { HealError } from '../../system/errors.ts';
import type { TestCode } from '../../targets/grounds.ts';
import { Bench } from '../proof/bench.ts';
import { gistOf } from '../proof/stability.ts';
import type { CallGraph } from './call-graph.ts';
import { Lab } from './lab.ts';

export interface Survey {
  project: Project;
  snapshot: Snapshot;
  suites: Suites;
  tests: TestCode;
  step(text: string): void;
  detail(text: string): void;
  note(text: string): void;
}

export interface Workshop {
  scratch: Scratch;
  labFor(suite: Suite): Lab;
}

/** Runs `work` with a workshop, unless time runs out. Whatever `work` has handed over by then stands. */
export type WorkshopOpener = (work: (workshop: Workshop) => Promise<void>) => Promise<void>;

export interface WorkshopTerms {
  unconfined?: boolean | undefined;
  jobs?: number | undefined;
  signal?: AbortSignal | undefined;
  warn(text: string): void;
  /** Hears how the tests are confined, if any run. */
  onConfined?(way: WayName): void;
}

export function ownWorkshop({ project, step, note }: Survey, terms: WorkshopTerms): WorkshopOpener {
  return async (work) => {
    await learnSecrets(project.repository.root);
    const confinement = await openConfinement(project, terms);
    terms.onConfined?.(confinement.way);
    const closers: (() => void)[] = [];
    const open = async (): Promise<void> => {
      step('Copying the working tree');
      const scratch = await createScratch(project, confinement);
      closers.push(scratch.remove);
      const labFor = memoize((suite: Suite) => {
        const lab = new Lab(project, new Bench(scratch, suite), terms.jobs);
        closers.unshift(() => lab.abandon());
        return lab;
      });
      await work({ scratch, labFor });
    };
    const ending = await withServicesInTime(project, { step, warn: note }, terms.signal, () =>
      cancellable(terms.signal, open).finally(() => closers.forEach((close) => close())),
    );
    if (ending === CANCELLED)
      note(
        'The time budget ran out. Another run goes on from here, if it has time for more than one run of the suite.',
      );
  };
}

/** Its package's, or else the one that holds its tests. Undefined when none has any. */
export function suiteFor({ suites, snapshot }: Survey, file: string): Suite | undefined {
  const hasTests = (suite: Suite | undefined): boolean =>
    suite !== undefined &&
    !RUNNERS[suite.runner].endToEnd &&
    (suites.testFilesOf(suite).length > 0 || Boolean(RUNNERS[suite.runner].inlineTests));
  return [file, ...snapshot.testsUsing(file)].map(suites.suiteOf).find(hasTests);
}

export interface SuiteDigests {
  /** Of all its sources and tests. */
  code: string;
  /** Of some test files, or of all, and of the helpers and data that any of them may use. */
  of(files: string[] | null): string;
  calls: CallGraph;
}

export function digestsOf({ suites, tests }: Survey, suite: Suite, calls: CallGraph): SuiteDigests {
  const own = tests.files.filter((file) => suite.folder === '' || file.startsWith(`${suite.folder}/`));
  const runnable = new Set(suites.testFilesOf(suite));
  const support = tests.digestOf(
    own.filter((file) => !runnable.has(file) || !/test|spec/i.test(file.replace(/.*\//, ''))),
  );
  const code = tests.digestOf([...own, ...suites.sourcesOf(suite)]);
  const all = RUNNERS[suite.runner].inlineTests ? code : tests.digestOf(own);
  return { code, calls, of: (files) => (files ? support + tests.digestOf(files) : all) };
}

/** Runs `work` once more if it has shown that the tests use a server, which calls for more care with each fault. */
export async function mindingServers<Result>({ first: { bench } }: Lab, work: () => Promise<Result>): Promise<Result> {
  const before = bench.scratch.servers.length;
  const result = await work();
  return before === 0 && bench.scratch.servers.length > 0 ? work() : result;
}

/** A suite that cannot run is noted, unless it is the only one. */
export function noteFailure({ note }: Survey, suite: Suite, isOnly: boolean, error: unknown): void {
  if (isOnly || !(error instanceof HealError)) throw error;
  note(
    `The tests in ${suite.folder || 'the root'} (${suite.runner}) could not be run against mutants. ${gistOf(error.message, 0)}`,
  );
}
