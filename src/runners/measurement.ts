// Is a run a measurement? A line that it did not run is "never run" only if the tests that might run it had their turn.
import path from 'node:path';
import { type FileCoverage, sumOfTotals, totalsOf } from '../coverage/file-coverage.ts';
import { languageOf } from '../languages/table.ts';
import { groupBy } from '../system/collections.ts';
import { readTextOrEmpty } from '../system/files.ts';
import { isWithin } from '../system/paths.ts';
import { counted } from '../system/wording.ts';
import { type ImportWalk, importWalk } from './imports.ts';
import { type SuiteRun, type TestResult, fullNameOf } from './result.ts';
import type { Suite, Tree } from './runner.ts';

type Results = Pick<SuiteRun, 'tests' | 'loadErrors'>;

/** A test file whose tests did not get to the code, with the runner's own words. */
export interface BrokenFile {
  file: string;
  cause: string;
}

/** `what` goes on from "The suite", and `cause` is in the runner's words. */
export interface Shortfall {
  what: string;
  cause: string;
}

export const BASELINE_MEND =
  'Check it with `heal coverage`. If it needs a build, set tests.setup in heal.toml; if it needs another host, name that in tests.services.env.';

/** Coverage has fallen far when less than this part of it is left, and at least so many lines are gone. */
const FAR = { part: 2 / 3, lines: 5 };
/** The fewer the failures, the larger their share has to be. */
const LARGE_SHARES = [
  { least: 2, share: 1 },
  { least: 3, share: 1 / 2 },
  { least: 10, share: 1 / 5 },
  { least: 100, share: 1 / 10 },
];
/** A test that starts a program, calls a server or loads by name can run code that it does not import. */
const INDIRECT =
  /child_process|execa|subprocess|os\/exec|importlib|runpy|django|import\.meta\.glob|require\.context|localhost|127\.0\.0\.1|\b(require|import)\(\s*[^\s'")]/;
/** The files of a package see each other without an import. */
const PACKAGE_SCOPED = /\.(go|rs)$/;

/** Why the run says nothing at all of the suite. */
export function shortfallOf(run: SuiteRun): Shortfall | undefined {
  if (run.outcome === 'timed_out') return { what: 'did not end', cause: run.output };
  if (run.outcome === 'no_results') return { what: 'ended without a result', cause: run.output };
  const isIdle = !run.tests.some(({ status }) => status === 'passed');
  const broken = brokenFilesOf(run);
  const hasOthers = run.tests.some(({ file, failure }) => failure && !broken.some((each) => each.file === file));
  const cause = isIdle && !hasOthers ? causeOf(run) : undefined;
  return cause === undefined ? undefined : { what: 'could not load or set up its tests', cause };
}

/** So many failures mostly have one cause outside the tests, such as the wrong runner, and end them before the code. */
export function massFailureOf({ tests }: Results): Shortfall | undefined {
  const ran = tests.filter(({ status }) => status !== 'skipped');
  const failed = ran.filter(({ status }) => status === 'failed');
  if (!LARGE_SHARES.some(({ least, share }) => failed.length >= least && failed.length >= share * ran.length))
    return undefined;
  const alike = [
    ...groupBy(failed, ({ failure }) => failure?.errorType ?? failure?.message.split('\n', 1)[0]).values(),
  ];
  const [commonest = []] = alike.sort((a, b) => b.length - a.length);
  const cause = causeOf({ tests: commonest, loadErrors: [] }) ?? '';
  return { what: `saw ${failed.length} of its ${ran.length} tests fail`, cause };
}

/** The files that did not load, that lack a module, or in which no test got past its set-up. */
export function brokenFilesOf({ tests, loadErrors }: Results): BrokenFile[] {
  const isHeldUp = ({ failure }: TestResult): boolean => /^(setup|timeout|confined)$/.test(failure?.category ?? '');
  const ran = tests.filter(({ status }) => status !== 'skipped');
  const heldUp = [...groupBy(ran, ({ file }) => file).values()].flatMap(
    (own) => own.find(({ failure }) => failure?.category === 'import') ?? (own.every(isHeldUp) ? own.slice(0, 1) : []),
  );
  return [...loadErrors.filter(({ file }) => file !== ''), ...heldUp].map(({ file, failure }) => ({
    file,
    cause: failure?.message ?? '',
  }));
}

/** Those of `sources` that a broken file may run, each with the first such file. */
export async function sourcesInDoubt(
  tree: Tree,
  suite: Suite,
  broken: BrokenFile[],
  sources: readonly string[],
): Promise<Map<string, BrokenFile>> {
  const doubts = new Map<string, BrokenFile>();
  if (broken.length === 0) return doubts;
  const walk = importWalk(tree, suite);
  for (const each of broken) {
    const mayRun = await reachOf(tree, suite, walk, each.file);
    for (const source of sources) if (!doubts.has(source) && mayRun(source)) doubts.set(source, each);
  }
  return doubts;
}

/** A file in doubt keeps what is `known` of its present text, and otherwise is not measured. */
export function withoutDoubts(
  coverage: Map<string, FileCoverage>,
  doubted: { has(file: string): boolean },
  known?: Map<string, FileCoverage | undefined>,
): Map<string, FileCoverage> {
  return new Map(
    [...coverage].flatMap(([file, fresh]) => {
      const lines = doubted.has(file) ? known?.get(file) : fresh;
      return lines ? [[file, lines] as const] : [];
    }),
  );
}

/** Compares the files that both measured. It takes fewer lines and a smaller share, as code also comes and goes. */
export function fallOf(run: SuiteRun, lastGood: ReadonlyMap<string, FileCoverage>): Shortfall | undefined {
  const pairs = [...(run.coverage ?? [])].flatMap(([file, now]) => {
    const then = lastGood.get(file);
    return then ? [{ now: totalsOf(now), then: totalsOf(then) }] : [];
  });
  const [now, then] = [sumOfTotals(pairs.map((pair) => pair.now)), sumOfTotals(pairs.map((pair) => pair.then))];
  const isFar =
    then.lines_hit - now.lines_hit >= FAR.lines &&
    now.lines_hit < FAR.part * then.lines_hit &&
    now.lines_hit * then.lines_found < FAR.part * then.lines_hit * now.lines_found;
  if (!isFar) return undefined;
  const skipped = run.tests.filter(({ status }) => status === 'skipped').length;
  return {
    what: `ran ${counted(now.lines_hit, 'line')}, where the last good run had ${then.lines_hit}`,
    cause: causeOf(run) ?? (skipped > 0 ? `It skipped ${skipped} of its ${run.tests.length} tests.` : run.output),
  };
}

function causeOf({ tests, loadErrors: [unloaded] }: Results): string | undefined {
  if (unloaded) return [unloaded.file, unloaded.failure.message].filter(Boolean).join(': ');
  const failed = tests.find(({ failure }) => failure);
  return failed && `${[failed.file, fullNameOf(failed)].filter(Boolean).join(' > ')}: ${failed.failure?.message}`;
}

async function reachOf(tree: Tree, suite: Suite, walk: ImportWalk, file: string): Promise<(source: string) => boolean> {
  if (!languageOf(file)) return (source) => isWithin(suite.folder, source);
  const isBeside = (other: string): boolean =>
    path.posix.dirname(other) === path.posix.dirname(file) && PACKAGE_SCOPED.test(other) && !suite.isTest(other);
  const isFixtures = (other: string): boolean =>
    /(^|\/)conftest\.py$/.test(other) && isWithin(other.replace(/\/?conftest\.py$/, ''), file);
  const isUnseen = PACKAGE_SCOPED.test(file) ? isBeside : isFixtures;
  const reached = new Set(await walk([file, ...suite.repoFiles.filter(isUnseen)]));
  const texts = [...reached]
    .filter((each) => each === file || suite.isTest(each))
    .map((each) => readTextOrEmpty(tree.root, each));
  const isOpenEnded = texts.some((text) => INDIRECT.test(text));
  // A syntax error can hide an import from the parser, but not its path.
  const paths = texts.flatMap((text) => text.match(/(?<=['"])\.\.?\/[^'"\n]+/g) ?? []);
  const stemOf = (name: string): string => path.posix.parse(name).name;
  return (source) =>
    reached.has(source) ||
    (isOpenEnded && isWithin(suite.folder, source)) ||
    paths.some((name) => {
      const named = path.posix.join(path.posix.dirname(file), name);
      return path.posix.dirname(named) === path.posix.dirname(source) && stemOf(named) === stemOf(source);
    });
}
