// Some of the existing test files, and whether they notice a change. Any failure is notice enough.
import { isTypeTest } from '../../languages/project-files.ts';
import type { BrokenFile } from '../../runners/measurement.ts';
import type { SuiteRun, TestResult } from '../../runners/result.ts';
import type { Warmth } from '../../runners/warm/hosts.ts';
import { groupBy } from '../../system/collections.ts';
import type { Variant } from './bench.ts';
import { filesOf, keyOf, siteOf } from './results.ts';
import type { MutantExecutor } from './executor.ts';

export const SUITE_LIMIT_MS = 30 * 60_000;
/** For each file, as the time of a group may have been taken in a process that was running already. */
const START_MS = 2000;
const KEPT_SLACK_MS = 2500;

export interface Detection {
  key: string;
  label: string;
  /** Empty when the run as a whole failed. */
  file: string;
  /** Of the test that failed, if one did. */
  name?: string;
}

/** How the files do on the unchanged code. */
interface BaselineResult {
  alreadyFailing: Set<string>;
  /** Any failure in these files settles the question, so the runner may stop there. */
  mayBail: boolean;
  passing: number;
  silent: BrokenFile[];
  ms: number;
}

const BREAKDOWN: Detection = { key: '', label: 'the suite', file: '' };

export class TestGroup {
  /** Undefined for the whole suite. */
  readonly files: string[] | undefined;
  /** The files in which fewer tests passed than in the baseline, when the group last missed a change. */
  silent: BrokenFile[] = [];
  private readonly names: string[] | undefined;
  private readonly executor: MutantExecutor;
  private readonly baseline: TestResult[];
  private observed: BaselineResult | undefined;
  private wasReused = false;
  private needsOwnProcess = false;

  constructor(executor: MutantExecutor, baseline: TestResult[], files: string[] | undefined, names?: string[]) {
    this.executor = executor;
    this.baseline = baseline;
    this.files = files;
    this.names = names;
  }

  /** For a few files that are asked often: they are run on the unchanged code first, and as warm as may be. */
  async notices(variant: Variant): Promise<Detection | undefined> {
    const { warmth, cleanWarmth } = this.executor;
    const usual = await this.observe();
    if (this.needsOwnProcess) return this.ask(usual, variant, 'isolated');
    const quickly = await this.ask(usual, variant, warmth);
    // Tests that were picked by name are asked again with their whole files.
    return quickly ?? (warmth === cleanWarmth || this.names ? undefined : this.ask(usual, variant, cleanWarmth));
  }

  /** For many files that are seldom asked: one run, which trusts the baseline unless it breaks down. */
  async sweep(variant: Variant): Promise<Detection | undefined> {
    const assumed = this.baselineFrom(
      { tests: this.results, loadErrors: [] },
      (this.files?.length ?? 0) * (START_MS / 4),
    );
    const detection = await this.ask(assumed, variant, 'isolated');
    return detection?.file === '' ? this.ask(await this.observe('isolated'), variant, 'isolated') : detection;
  }

  async failsAnyway({ key }: Detection): Promise<boolean> {
    return (await this.observe()).alreadyFailing.has(key);
  }

  /** Whether the tests pass on the unchanged code in a process that they have used before. */
  async isSoundWhenReused(): Promise<boolean> {
    if (!this.wasReused || (await this.ask(await this.observe(), undefined, 'reused')) === undefined) return true;
    this.executor.bench.distrustProcess();
    return false;
  }

  private async ask(
    usual: BaselineResult,
    variant: Variant | undefined,
    warmth: Warmth,
  ): Promise<Detection | undefined> {
    const { files, names, executor } = this;
    const { alreadyFailing, mayBail, passing, ms } = usual;
    this.silent = usual.silent;
    if (passing === 0) return undefined;
    this.wasReused ||= warmth === 'reused';
    const isClean = warmth === executor.cleanWarmth || warmth === 'isolated';
    // A kept process was timed as it runs now, and has no start to wait for.
    const slackMs = warmth === 'reused' ? ms + KEPT_SLACK_MS : executor.limitMs + (files?.length ?? 0) * START_MS;
    const timeoutMs = 4 * ms + slackMs;
    // vitest stops by ending its workers, the kept ones too.
    const request = { files, names, bail: mayBail && isClean, timeoutMs };
    // On the unchanged code the question is about the process as it is now.
    const run = await executor.bench[variant ? 'recall' : 'run'](variant, request, warmth);
    const failed = this.failuresIn(run).find(({ key }) => !alreadyFailing.has(key));
    if (!failed && usual.silent.length === 0) this.silent = this.silentIn(run);
    return failed ?? (run.outcome === 'timed_out' || run.outcome === 'no_results' ? BREAKDOWN : undefined);
  }

  private async observe(warmth = this.executor.warmth): Promise<BaselineResult> {
    if (this.observed) return this.observed;
    const request = { files: this.files, names: this.names, timeoutMs: SUITE_LIMIT_MS };
    const baselineWhen = async (how: Warmth): Promise<BaselineResult> => {
      const run = await this.executor.bench.recall(undefined, request, how);
      return this.baselineFrom(run, run.ms);
    };
    const quick = await baselineWhen(warmth);
    // A test that fails or goes missing only in a reused process must not lose its say.
    const isDoubtful =
      quick.alreadyFailing.size > 0 || (!this.names && quick.passing < this.results.filter(hasPassed).length);
    const clean = isDoubtful && warmth === 'reused' ? await baselineWhen('isolated') : quick;
    this.needsOwnProcess = clean.passing > quick.passing;
    return (this.observed = clean);
  }

  private get results(): TestResult[] {
    return this.baseline.filter(({ file }) => this.files?.includes(file) ?? true);
  }

  private baselineFrom(run: Pick<SuiteRun, 'tests' | 'loadErrors'>, ms: number): BaselineResult {
    const existing = run.tests.filter((result) => this.executor.roster.isExisting(result));
    // A test that needs a retry on the unchanged code may use up its retries on a mutant by chance.
    const flaky = [...existing, ...this.results].filter(({ failedAttempt }) => failedAttempt).map(keyOf);
    const alreadyFailing = new Set([...this.failuresIn(run).map(({ key }) => key), ...flaky]);
    const mayBail = alreadyFailing.size === 0 && existing.length === run.tests.length;
    return { alreadyFailing, mayBail, passing: existing.filter(hasPassed).length, silent: this.silentIn(run), ms };
  }

  /** By count, because some tests get another name in every run. */
  private silentIn({ tests, loadErrors }: Pick<SuiteRun, 'tests' | 'loadErrors'>): BrokenFile[] {
    if (this.names) return [];
    const byFile = (results: TestResult[]): Map<string, TestResult[]> => groupBy(results, ({ file }) => file);
    // A test that needs a retry has no say, so it is not missed.
    const flaky = new Set(this.results.filter(({ failedAttempt }) => failedAttempt).map(keyOf));
    const counts = (result: TestResult): boolean => hasPassed(result) && !flaky.has(keyOf(result));
    const now = byFile(tests.filter((result) => counts(result) && this.executor.roster.isExisting(result)));
    // The baseline of `heal prove` is confined too. Tests of types run no code, so no proof runs them.
    return [...byFile(this.results.filter((result) => counts(result) || result.failure?.category === 'confined'))]
      .filter(([file, then]) => (now.get(file)?.length ?? 0) < then.length && !isTypeTest(file))
      .map(([file]) => {
        const trouble = [...loadErrors, ...tests].find((each) => each.failure && [file, ''].includes(each.file));
        return { file, cause: trouble?.failure?.message ?? 'They were skipped.' };
      });
  }

  private failuresIn({ tests, loadErrors }: Pick<SuiteRun, 'tests' | 'loadErrors'>): Detection[] {
    const { roster } = this.executor;
    const failing = tests.filter(({ failure }) => failure);
    // A table's test fails with each of its rows, also one that is on trial.
    const isForNewRow = ({ file, name }: TestResult): boolean =>
      failing.some((row) => row.file === file && row.suite[0] === name && !roster.isExisting(row));
    const failed = failing.filter((result) => roster.isExisting(result) && !isForNewRow(result));
    const oldFiles = ['', ...filesOf(this.baseline)];
    // A row that has another name in every run is known by its place.
    const known = new Set(failed.length > 0 ? this.results.map(keyOf) : []);
    return [
      ...failed.map((test) => ({
        key: known.has(keyOf(test)) ? keyOf(test) : siteOf(test),
        label: `"${test.name}"${test.file && ` in ${test.file}`}`,
        file: test.file,
        name: test.name,
      })),
      ...loadErrors
        .filter(({ file }) => oldFiles.includes(file))
        .map(({ file }) => ({ key: file, label: file || BREAKDOWN.label, file })),
    ];
  }
}

export function hasPassed({ status }: TestResult): boolean {
  return status === 'passed';
}
