// Asks whether the tests that were already there notice a mutant: the likeliest files first, until one does.
import { SURE_ROW_ID } from '../../languages/test-names.ts';
import { sourcesInDoubt } from '../../runners/measurement.ts';
import type { TestResult } from '../../runners/result.ts';
import type { Variant } from './bench.ts';
import { TestGroup, type Detection, SUITE_LIMIT_MS, hasPassed } from './group.ts';
import type { SuiteResult } from './mutant-result.ts';
import type { FileReach, Nearby } from './nearby.ts';
import { filesOf, keyOf } from './results.ts';
import type { MutantExecutor } from './executor.ts';

/** A sweep takes this many files first, and then four times as many each time. */
const HANDFUL = 6;
const GROWTH = 4;
export const FEW_FILES = 40;
/** A group with no more tests than this runs about as fast as one of them. */
const FEW_TESTS = 30;

/** The suite without the tests on trial. */
export interface PriorSuite {
  tests: TestResult[];
  /** How long a run of it takes. */
  ms: number;
  /** The files that are known to run the targets, and those that are known not to. */
  reach?: FileReach;
}

export class ExistingSuite {
  private readonly executor: MutantExecutor;
  private readonly baseline: TestResult[];
  private readonly msPerTest: number;
  private readonly canary: Variant;
  private readonly files: Nearby;
  /** The likeliest files, and before them each other file that has noticed a mutant. */
  private readonly watchers: TestGroup[];
  /** The tests that have noticed a mutant, each with the other rows of its table. They are asked before all else. */
  private readonly sharpest: { file: string; name: string }[] = [];
  private vanguard: TestGroup | undefined;
  /** The groups beside the watchers that missed the last mutant. */
  private swept: TestGroup[] = [];
  /** All the files that may run the target. They are found when they are first needed. */
  private reaching: string[] | undefined;

  constructor(executor: MutantExecutor, { tests, ms }: PriorSuite, canary: Variant, files: Nearby) {
    this.executor = executor;
    this.baseline = tests;
    this.msPerTest = ms / Math.max(1, tests.length);
    this.canary = canary;
    this.files = files;
    const first = files.near.filter((file, at) => at < HANDFUL || files.own.includes(file));
    this.watchers = [this.groupOf(this.isWhole ? undefined : first)];
  }

  /** A guess at how long it takes to find that every test misses a fault. */
  get msForMiss(): number {
    const files = new Set(this.reaching ?? [...this.files.near, ...this.files.unknown]);
    return this.msPerTest * this.baseline.filter(({ file }) => files.has(file)).length;
  }

  /** Names what fails, or gives undefined when the suite misses the fault. */
  async notices(variant: Variant): Promise<string | undefined> {
    this.swept = [];
    return (await this.noticesNearby(variant)) ?? this.noticesElsewhere(variant);
  }

  /** A miss counts unless a file that may run the target passed in the baseline, but had no say here. */
  async resultOfMiss(): Promise<SuiteResult> {
    const { scratch, suite } = this.executor.bench;
    const silent = [...this.watchers, ...this.swept].flatMap((group) => group.silent);
    const cause = (await sourcesInDoubt(scratch, suite, silent, [this.canary.file])).get(this.canary.file);
    if (cause) return { status: 'not_run', cause };
    const files = new Set([...this.watched, ...(this.reaching ?? [])]);
    const tests = this.baseline.filter((result) => hasPassed(result) && (this.isWhole || files.has(result.file)));
    return { status: 'survived', tests: tests.length };
  }

  async isSoundWhenReused(): Promise<boolean> {
    for (const group of this.watchers) if (!(await group.isSoundWhenReused())) return false;
    return (await this.vanguard?.isSoundWhenReused()) ?? true;
  }

  private async noticesNearby(variant: Variant): Promise<string | undefined> {
    const early = await this.vanguard?.notices(variant);
    if (early) return early.label;
    for (const group of this.watchers) {
      const detection = await group.notices(variant);
      if (!detection) continue;
      this.promote(detection, group);
      return detection.label;
    }
    return undefined;
  }

  private async noticesElsewhere(variant: Variant): Promise<string | undefined> {
    const waiting = await this.unwatched();
    for (let count = HANDFUL; waiting.length > 0; count *= GROWTH) {
      const detection = await this.sweep(waiting.splice(0, count), variant);
      if (detection) return detection.label;
    }
    return undefined;
  }

  private promote({ file, name }: Detection, { files }: TestGroup): void {
    if (name === undefined || this.baseline.filter((result) => files?.includes(result.file)).length <= FEW_TESTS)
      return;
    this.sharpest.push({ file, name: name.replace(SURE_ROW_ID, '') }, { file, name });
    const names = [...new Set(this.sharpest.map((test) => test.name))];
    this.vanguard = new TestGroup(this.executor, this.baseline, filesOf(this.sharpest), names);
  }

  /** Where the runner names no files, the suite can only be asked as a whole. */
  private get isWhole(): boolean {
    return this.files.unknown.includes('');
  }

  private get watched(): string[] {
    return this.watchers.flatMap(({ files }) => files ?? []);
  }

  private groupOf(files: string[] | undefined): TestGroup {
    return new TestGroup(this.executor, this.baseline, files);
  }

  private async unwatched(): Promise<string[]> {
    if (this.isWhole) return [];
    this.reaching ??= [...this.files.near, ...(await this.touched())];
    const { watched } = this;
    return this.reaching.filter((file) => !watched.includes(file));
  }

  /** A file that fails is likely to notice the next mutant too, so it joins the watchers. */
  private async sweep(files: string[], variant: Variant): Promise<Detection | undefined> {
    const group = this.groupOf(files);
    const detection = await group.sweep(variant);
    if (!detection) this.swept.push(group);
    if (!detection || !files.includes(detection.file)) return detection;
    const watcher = this.groupOf([detection.file]);
    this.watchers.unshift(watcher);
    if (!(await watcher.failsAnyway(detection))) return detection;
    const others = files.filter((file) => file !== detection.file);
    return (await watcher.notices(variant)) ?? this.sweep(others, variant);
  }

  /** When a sample shows that most files run the target, a run of them all would rule out too few to pay. */
  private async touched(): Promise<string[]> {
    const { unknown } = this.files;
    if (unknown.length <= FEW_FILES) return this.failingOnCanary(unknown);
    const sample = unknown.filter((_, at) => at % Math.ceil(unknown.length / HANDFUL) === 0);
    return (await this.failingOnCanary(sample)).length * 2 > sample.length ? unknown : this.failingOnCanary(unknown);
  }

  /** The files with a test that the canary keeps from passing, also by ending the run before its turn. */
  private async failingOnCanary(files: string[]): Promise<string[]> {
    if (files.length === 0) return [];
    const { bench, warmth } = this.executor;
    // State that leaks between files can only add to the list, but among many files it may add most of them.
    const request = { timeoutMs: SUITE_LIMIT_MS, ...(files.length <= FEW_FILES && { files }) };
    const probe = await bench.recall(this.canary, request, request.files ? warmth : 'isolated');
    const passed = new Set(probe.tests.filter(hasPassed).map(keyOf));
    const failed = new Set(probe.tests.filter(({ failure }) => failure).map(keyOf));
    const upset = this.baseline.filter(
      (result) => result.status !== 'skipped' && (!passed.has(keyOf(result)) || failed.has(keyOf(result))),
    );
    const touched = new Set(filesOf(upset));
    return files.filter((file) => touched.has(file));
  }
}
