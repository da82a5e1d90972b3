import { measureSuite } from '../../runners/measure-suite.ts';
import { type Shortfall, massFailureOf, shortfallOf } from '../../runners/measurement.ts';
import { reachOf } from '../../runners/per-test/measure.ts';
import type { SuiteRun } from '../../runners/result.ts';
import type { Suite } from '../../runners/runner.ts';
import { RUNNERS, installAdviceFor } from '../../runners/runners.ts';
import type { TimedSuiteRun } from '../../runners/stored-suites.ts';
import type { Suites } from '../../runners/suites.ts';
import { unbuiltNotes } from '../../runners/switches/unbuilt.ts';
import type { TestReach } from '../../store/per-test.ts';
import { HealError, healErrorOf } from '../../system/errors.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { counted } from '../../system/wording.ts';

export interface MeasuredPackage {
  suite: Suite;
  /** It has coverage unless there is a problem. */
  run?: TimedSuiteRun;
  problem?: HealError;
  /** Why the run is no measurement. `what` names the runner. */
  shortfall?: Shortfall;
  reach: TestReach[];
}

export interface MeasureOptions {
  perTest?: boolean | undefined;
  conditions?: boolean | undefined;
  /** For each package. */
  timeoutMs?: number | undefined;
  onProgress: (step: string, detail?: string) => void;
}

const DESCRIPTOR = /\/(module|package)-info\.java$/;
const OTHER_RUNNER = 'For a runner that heal does not know, set [tests.custom_runner] in heal.toml.';

/** One package's trouble is its own, and does not keep the others from being measured. */
export async function measurePackage(
  root: string,
  suites: Suites,
  suite: Suite,
  options: MeasureOptions,
): Promise<MeasuredPackage> {
  const { perTest, timeoutMs, onProgress } = options;
  const tree = { root, origin: root };
  const where = suite.folder === '' ? '' : ` in ${suite.folder}`;
  const started = Date.now();
  const tell = (finished: number): void =>
    onProgress(`Running ${suite.runner}${where}`, finished > 0 ? counted(finished, 'test') : '');
  try {
    if (suite.fallback && !suitsFallback(root, suites, suite)) {
      throw new HealError('unknown_runner', `heal cannot tell what runs the tests${where}.`, OTHER_RUNNER);
    }
    tell(0);
    const measured = await measureSuite(tree, suite, suites.sourcesOf(suite), { perTest, timeoutMs, onProgress: tell });
    const run = { ...measured, milliseconds: Date.now() - started };
    const trouble = troubleOf(root, run, suite, where, suites.sourcesOf(suite));
    if (trouble) return { suite, run: { ...run, coverage: undefined }, ...trouble, reach: [] };
    const tellFiles = (done: number, all: number): void =>
      onProgress(`Running each test file${where}`, `${done} of ${all}`);
    const canTell = perTest && !RUNNERS[suite.runner].runsEverything;
    return { suite, run, reach: canTell ? await reachOf(tree, suite, run, tellFiles) : [] };
  } catch (error) {
    return { suite, problem: healErrorOf(error), reach: [] };
  }
}

/** Under a runner that heal only guessed, another runner's tests would merely crash. */
function suitsFallback(root: string, suites: Suites, suite: Suite): boolean {
  const mark = RUNNERS[suite.runner].fallbackFor;
  return suites.testFilesOf(suite).some((file) => mark?.test(readTextOrEmpty(root, file)));
}

type Trouble = Pick<MeasuredPackage, 'problem' | 'shortfall'>;

function troubleOf(root: string, run: SuiteRun, suite: Suite, where: string, sources: string[]): Trouble | undefined {
  const { outcome, tests, loadErrors, coverage, output } = run;
  const name = suite.custom && suite.runner === 'custom' ? 'The custom runner' : suite.runner;
  const mend = "Make the project's own test command work, then run `heal coverage` again.";
  const fault = (code: string, what: string, hint: string, detail = output): Trouble => {
    const shortfall = { what: `${name} ${what}${where}`, cause: detail.trimEnd() };
    const advice = installAdviceFor(root, suite, detail) ?? hint;
    return { shortfall, problem: new HealError(code, `${shortfall.what}.\n${shortfall.cause}`.trim(), advice) };
  };
  if (outcome === 'timed_out')
    return fault('tests_timed_out', 'did not finish in time', 'Fix the test that hangs, or raise --timeout.');
  if (outcome === 'no_results') return fault('no_results', 'ended without a result', mend);
  if (outcome === 'no_tests') {
    const { whenNoTests = '`heal tests` writes the first ones.' } = RUNNERS[suite.runner];
    return fault('no_tests', 'ran no test', whenNoTests, unbuiltNotes(run).join('\n'));
  }
  if (tests.every(({ status }) => status === 'skipped'))
    return fault('tests_did_not_load', 'could not load the tests', mend, loadErrors[0]?.failure.message);
  const broken = shortfallOf(run) ?? massFailureOf(run);
  if (broken) return fault('broken_run', broken.what, `The earlier coverage was left as it is. ${mend}`, broken.cause);
  if (coverage && [...coverage.values()].some(({ hitLines }) => hitLines.length > 0)) return undefined;
  // A module that holds only tests, beside the one that they test.
  if (coverage?.size === 0 && run.excludes && suite.folder !== '' && sources.every((file) => DESCRIPTOR.test(file)))
    return undefined;
  const hint =
    suite.runner === 'custom'
      ? 'Make the command write the file that tests.custom_runner.coverage names.'
      : "Check the project's coverage settings, and that the tests load the sources, or a build with source maps.";
  return fault('no_coverage', 'ran the tests, but measured no line of the sources', hint, coverage ? '' : output);
}
