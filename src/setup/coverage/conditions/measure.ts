// `heal coverage --conditions`: runs the tests once more, in a copy whose conditions have probes.
import type { Project } from '../../../config/project.ts';
import type { FileCoverage } from '../../../coverage/file-coverage.ts';
import { contentIdOf } from '../../../history/reader.ts';
import { languageOf } from '../../../languages/table.ts';
import { causeInOneLine } from '../../../output/broken-run.ts';
import { type Confinement, openConfinement } from '../../../runners/confinement/confinement.ts';
import { importWalk } from '../../../runners/imports.ts';
import { sourcesInDoubt } from '../../../runners/measurement.ts';
import { runSuite } from '../../../runners/run.ts';
import type { Suite } from '../../../runners/runner.ts';
import { RUNNERS } from '../../../runners/runners.ts';
import { createScratch } from '../../../runners/scratch/scratch.ts';
import { withServices } from '../../../runners/services/with-services.ts';
import type { Suites } from '../../../runners/suites.ts';
import type { ConditionsRecord } from '../../../store/conditions.ts';
import { groupBy } from '../../../system/collections.ts';
import { HealError, healErrorOf } from '../../../system/errors.ts';
import { hashFiles } from '../../../system/hash-files.ts';
import { masked } from '../../../system/masking.ts';
import type { MeasureOptions, MeasuredPackage } from '../measure-package.ts';
import { type Counted, type Doubt, countFile } from './count.ts';
import { type Observations, ProbedCopy } from './probed-copy.ts';
import { type ProbedRun, nameOfLost, runProbed } from './run-probed.ts';

/** The run of the tests as they are, in the user's tree. */
export interface PlainRun {
  suites: Suites;
  packages: MeasuredPackage[];
  coverage: Map<string, FileCoverage>;
  /** The sources that a broken test file may run. */
  doubted: Set<string>;
}

export type MeasuredConditions = Omit<ConditionsRecord, 'tests'>;

/** More names may not fit on a command line. */
const MOST_NAMES = 200;

export async function measureConditions(
  project: Project,
  plain: PlainRun,
  options: MeasureOptions,
  warn: (text: string) => void,
): Promise<MeasuredConditions> {
  const { root } = project.repository;
  const sources = sourcesOf(plain);
  const ids = await hashFiles(root, sources);
  const probeable = sources.filter((file) => languageOf(file)?.conditions);
  let counted = new Map<string, Counted>();
  let reason = 'heal measures conditions in JavaScript, TypeScript and Python';
  try {
    const work = (): Promise<typeof counted> => countInCopy(project, plain, probeable, options);
    if (probeable.length > 0) counted = await withServices(project, { step: options.onProgress, warn }, work);
  } catch (error) {
    // The lines are measured, and stay so.
    const { message, hint } = healErrorOf(error);
    warn(`The conditions could not be measured. ${message}\n${hint}`);
    reason = causeInOneLine(masked(message));
  }
  const idsNow = await hashFiles(root, sources);
  const measured: MeasuredConditions = { files: new Map(), unmeasured: [] };
  for (const [path, blobId = ''] of ids) {
    const contentId = contentIdOf(blobId);
    const isSame = idsNow.get(path) === blobId;
    const { counts, unmeasured } = (isSame ? counted.get(path) : undefined) ?? {
      unmeasured: [{ line: null, reason: isSame ? reason : 'it changed while the tests ran' }],
    };
    if (counts) measured.files.set(path, { contentId, ...counts });
    measured.unmeasured.push(...unmeasured.map((each) => ({ path, contentId, ...each })));
  }
  return measured;
}

/** Another package's tests run only a part of a file whose own tests did not run. */
function sourcesOf({ suites, packages, coverage }: PlainRun): string[] {
  const ran = new Set(packages.flatMap(({ suite, problem }) => (problem ? [] : suite)));
  const idle = new Set(suites.withTests().flatMap((suite) => (ran.has(suite) ? [] : suites.sourcesOf(suite))));
  return [...coverage.keys()].filter((file) => !idle.has(file));
}

async function countInCopy(
  project: Project,
  plain: PlainRun,
  sources: string[],
  options: MeasureOptions,
): Promise<Map<string, Counted>> {
  options.onProgress('Copying the working tree');
  const scratch = await createScratch(project, await confinementOf(project));
  try {
    const copy = new ProbedCopy(scratch);
    options.onProgress('Adding probes to the conditions');
    for (const file of sources) await copy.add(file);
    const packages = plain.packages.flatMap(({ suite, run, problem }) =>
      run && !problem && copy.probed.some((file) => run.coverage?.has(file)) ? { suite, run } : [],
    );
    for (const file of await checkedWith(copy, plain, packages)) await copy.silence(file);
    const found = { observations: new Map() as Observations, barred: new Map<string, string>() };
    const reason = 'a test file that may run it could not run';
    const doubts = [...plain.doubted].map((file): [string, Doubt] => [file, { reason }]);
    for (const each of packages) {
      const run = await runProbed(copy, each, found, options);
      if (run.lost.length > 0) doubts.push(...(await doubtsAfter(scratch.origin, each.suite, run, sources, options)));
    }
    const doubtsByFile = groupBy(doubts, ([file]) => file);
    return new Map(
      [...copy.files].map(([path, file]) => {
        const own = doubtsByFile.get(path)?.map(([, doubt]) => doubt) ?? [];
        const probed = { ...file, obstacle: file.obstacle ?? found.barred.get(path) };
        return [path, countFile(probed, plain.coverage.get(path) as FileCoverage, found.observations, own)];
      }),
    );
  } finally {
    scratch.remove();
  }
}

/** No mutant runs here, and the same tests have just run unconfined in the user's tree. */
async function confinementOf(project: Project): Promise<Confinement> {
  try {
    return await openConfinement(project);
  } catch (error) {
    if (error instanceof HealError && error.code === 'no_confinement')
      return openConfinement(project, { unconfined: true });
    throw error;
  }
}

/** What a type checker may read beside the probed files. A fixture that a test reads as text is not among them. */
async function checkedWith(copy: ProbedCopy, { suites }: PlainRun, packages: { suite: Suite }[]): Promise<Set<string>> {
  const files = new Set<string>();
  for (const { suite } of packages) {
    const own = [...suites.sourcesOf(suite), ...suites.testFilesOf(suite)];
    const rules = await Promise.all([...new Set(own.map(languageOf))].map(async (each) => each?.conditions?.()));
    if (!rules.some((each) => each?.typeChecks)) continue;
    for (const file of await importWalk(copy.scratch, suite)(own)) files.add(file);
  }
  return files;
}

/** The lines that the lost tests run in the user's tree. Where that cannot be told, all that they may import. */
async function doubtsAfter(
  root: string,
  suite: Suite,
  run: ProbedRun,
  sources: string[],
  { timeoutMs, onProgress }: MeasureOptions,
): Promise<[string, Doubt][]> {
  const tree = { root, origin: root };
  const reason = `${nameOfLost(run)} does not pass in the copy with probes: ${causeInOneLine(masked(run.cause)).slice(0, 120)}`;
  const files = [...new Set(run.lost.map(({ file }) => file))];
  if (!RUNNERS[suite.runner].runsEverything && !files.includes('')) {
    onProgress('Finding what the failed tests run');
    const names = run.lost.length <= MOST_NAMES ? run.lost.map(({ name }) => name) : undefined;
    const { tests, coverage } = await runSuite(tree, suite, { files, names, coverage: true, timeoutMs });
    if (coverage && tests.filter(({ status }) => status === 'passed').length >= run.lost.length) {
      const reached = [...coverage].filter(([, { hitLines }]) => hitLines.length > 0);
      return reached.map(([file, { hitLines }]) => [file, { reason, lines: new Set(hitLines) }]);
    }
  }
  const broken = files.map((file) => ({ file, cause: '' }));
  return [...(await sourcesInDoubt(tree, suite, broken, sources)).keys()].map((file) => [file, { reason }]);
}
