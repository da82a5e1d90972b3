// Builds some files with their mutants, and runs the suite once to see which tests reach each.
import { RECORDING } from '../../languages/mutations/schemata.ts';
import { RUNNERS } from '../../runners/runners.ts';
import type { Bench, TimedRun, Variant } from '../proof/bench.ts';
import { SUITE_LIMIT_MS, hasPassed } from '../proof/group.ts';
import type { Ground, Lab } from './lab.ts';
import { Prior } from './prior.ts';
import { ReachMap } from './reach.ts';
import type { Schemata } from './schemata.ts';
import type { Switch } from './switch.ts';

/** A compiler stops after some errors, so it may take a few builds to hear of all. */
const MOST_BUILDS = 12;
/** A command line holds no more. */
const MOST_NAMES = 1000;
/** Its presence has a Python runner say which test is running. */
const ANNOUNCE = { HEAL_TEST: '' };

export interface Recording {
  reach: ReachMap;
  /** Of the suite on the instrumented code. */
  prior: Prior;
  /** The test files that do worse there, such as one that reads the source. They are asked about rewritten files. */
  blind: string[];
}

export function variantsOf(builds: Schemata[], board: Switch): Variant[] {
  return builds.filter(({ isEmpty }) => !isEmpty).map((build) => build.variantFor(board));
}

/** A mutant that keeps the files from building is taken out of its `Schemata`. */
export async function record({ first, baseline }: Lab, builds: Schemata[]): Promise<Recording> {
  const { bench, board } = first;
  for (let count = 1; ; count++) {
    const variants = variantsOf(builds, board);
    const wasKnown = baseline.isKnown;
    const timeoutMs = wasKnown ? 60_000 + 20 * (await baseline.get()).run.ms : SUITE_LIMIT_MS;
    board.set(RECORDING);
    const tried = variants.length > 0 ? await bench.run(variants, { env: ANNOUNCE, timeoutMs }, 'fresh') : undefined;
    const log = board.lines();
    if (tried?.outcome === 'passed') baseline.adopt(tried);
    const { run: plain, prior: before } = await baseline.get();
    const run = tried ?? plain;
    if (count < MOST_BUILDS && dropBlamed(builds, variants, complaintsOf(run, plain))) continue;
    if (tried && (/^(timed_out|no_results)$/.test(run.outcome) || !run.tests.some(hasPassed))) {
      // The baseline may have fetched what the build lacked.
      if (wasKnown) for (const build of builds) build.dropAll();
      continue;
    }
    const prior = new Prior([run, plain], run.ms);
    const reach = new ReachMap(bench, prior);
    reach.read(log);
    await tellFailingApart(first, variants, reach, prior);
    return { reach, prior, blind: before.shortIn(run) };
  }
}

/** Some runners tell only the file or the package that runs, so its passing tests run once more by themselves. */
async function tellFailingApart(
  { bench, board }: Ground,
  variants: Variant[],
  reach: ReachMap,
  prior: Prior,
): Promise<void> {
  const files = reach.suspects();
  if (files.length === 0) return;
  const tests = files.flatMap((file) => prior.passing.get(file) ?? []);
  // A subtest runs with its parent.
  const parents = new Set([...tests, ...prior.failed].map(({ name }) => name));
  const names = tests.flatMap(({ suite: [outermost = ''], name }) => (parents.has(outermost) ? [] : name));
  if (names.length === 0) return;
  board.set(RECORDING);
  const choice = names.length <= MOST_NAMES && { names };
  await bench.run(variants, { files, ...choice, env: ANNOUNCE, timeoutMs: 60_000 + 4 * prior.ms }, 'fresh');
  reach.acquit(board.lines());
}

function complaintsOf({ loadErrors, isUnbuilt, output }: TimedRun, plain: TimedRun): string {
  const fresh = loadErrors.filter(({ file }) => !plain.loadErrors.some((known) => known.file === file));
  const places = fresh.flatMap(({ failure: { thrownAt } }) => (thrownAt ? `${thrownAt.file}:${thrownAt.line}` : []));
  // A failure's own message is cut short.
  const isCompiled = isUnbuilt || fresh.some(({ failure }) => failure.errorType === 'CompileError');
  return [...places, ...fresh.map(({ failure }) => failure.message), isCompiled ? output : ''].join('\n');
}

function dropBlamed(builds: Schemata[], variants: Variant[], complaints: string): boolean {
  const textOf = new Map(variants.map(({ file, text }) => [file, text]));
  const dropped = builds.filter((build) => {
    const text = textOf.get(build.source.path);
    return text !== undefined && build.dropBlamed(text, complaints);
  });
  return dropped.length > 0;
}

/** Runs each test file by itself, where that costs less than asking the whole suite about each of `asked` mutants. */
export async function narrow(
  { bench, board }: Ground,
  builds: Schemata[],
  { reach, prior }: Recording,
  asked: number,
): Promise<void> {
  const open = [...reach.bySite.values()].filter(({ isOpen }) => isOpen);
  const files = [...prior.passing.keys()];
  const canSelect = !RUNNERS[bench.suite.runner].runsEverything && !files.includes('');
  if (!canSelect || files.length < 2 || asked <= files.length) return;
  const variants = variantsOf(builds, board);
  let isWhole = true;
  for (const file of files) {
    board.set(RECORDING);
    const run = await bench.run(
      variants,
      { files: [file], env: ANNOUNCE, timeoutMs: 60_000 + 4 * prior.ms },
      cleanWarmthOf(bench),
    );
    isWhole &&= prior.shortIn(run, [file]).length === 0;
    reach.attribute(board.lines(), file);
  }
  bench.runner.close();
  for (const each of open) each.isOpen = !isWhole || each.files.size === 0;
}

/** The fastest way to run in which no earlier run's modules or globals are left. */
export function cleanWarmthOf({ runner }: Bench): 'isolated' | 'reused' {
  return runner.serves('isolated') || !runner.serves('reused') ? 'isolated' : 'reused';
}
