// Asks whether the tests that were already there notice a mutant. Any failure is notice enough.
import type { SuiteRun, TestResult } from '../../runners/result.ts';
import type { Warmth } from '../../runners/warm/hosts.ts';
import type { Variant } from './bench.ts';
import type { Nearby } from './nearby.ts';
import { filesOf, keyOf } from './results.ts';
import type { Trial } from './trial.ts';

const SUITE_LIMIT_MS = 30 * 60_000;
/** For each file, as the time of a group may have been taken in a process that was running already. */
const START_MS = 2000;
export const FEW_FILES = 40;

/** Some test files, as they do on the unchanged code. */
interface Group {
  /** Undefined for the whole suite. */
  files: string[] | undefined;
  alreadyFailing: Set<string>;
  /** Any failure in these files settles the question, so the runner may stop there. */
  mayBail: boolean;
  passing: number;
  ms: number;
}

export class ExistingSuite {
  private readonly trial: Trial;
  private readonly baseline: TestResult[];
  private readonly canary: Variant;
  private readonly files: Nearby;
  /** The near files, and then whichever others the canary touches. Each is found when it is first needed. */
  private readonly groups: Group[] = [];

  constructor(trial: Trial, baseline: TestResult[], canary: Variant, files: Nearby) {
    this.trial = trial;
    this.baseline = baseline;
    this.canary = canary;
    this.files = files;
  }

  /** How many tests a fault that was missed has got past. */
  get size(): number {
    return this.groups.reduce((sum, { passing }) => sum + passing, 0);
  }

  /** Names what fails, or gives undefined when the suite misses the fault. */
  async notices(variant: Variant): Promise<string | undefined> {
    const { warmth, cleanWarmth } = this.trial;
    for (const at of [0, 1]) {
      const group = (this.groups[at] ??= await this.observe(at === 0 ? this.files.near : await this.othersTouched()));
      const quickly = warmth !== cleanWarmth ? await this.ask(group, variant, warmth) : undefined;
      const noticedBy = quickly ?? (await this.ask(group, variant, cleanWarmth));
      if (noticedBy !== undefined) return noticedBy;
    }
    return undefined;
  }

  /** Whether the tests pass on the unchanged code in a process that they have used before. */
  async isSoundWhenReused(): Promise<boolean> {
    for (const group of this.groups) if ((await this.ask(group, undefined, 'reused')) !== undefined) return false;
    return true;
  }

  private async ask(group: Group, variant: Variant | undefined, warmth: Warmth): Promise<string | undefined> {
    const { files, alreadyFailing, mayBail, passing, ms } = group;
    if (passing === 0) return undefined;
    const isClean = warmth === this.trial.cleanWarmth;
    const timeoutMs = 4 * ms + this.trial.limitMs + (isClean ? (files?.length ?? 0) * START_MS : 0);
    // vitest stops by ending its workers, the kept ones too.
    const request = { files, bail: mayBail && isClean, timeoutMs };
    const run = await this.trial.bench.run(variant, request, warmth);
    const failed = this.failuresIn(run).find(({ key }) => !alreadyFailing.has(key));
    return failed?.label ?? (run.outcome === 'timed_out' || run.outcome === 'no_results' ? 'the suite' : undefined);
  }

  private async observe(files: string[] | undefined): Promise<Group> {
    const { bench, warmth, cleanWarmth } = this.trial;
    const request = { files, timeoutMs: SUITE_LIMIT_MS };
    const quick = await bench.run(undefined, request, (files?.length ?? Infinity) <= FEW_FILES ? warmth : cleanWarmth);
    // A failure that only a reused process has must not pass for an old one.
    const clean = quick.outcome === 'failed' && warmth !== cleanWarmth ? await bench.run(undefined, request) : quick;
    const existing = clean.tests.filter((result) => this.trial.roster.isExisting(result));
    const alreadyFailing = new Set(this.failuresIn(clean).map(({ key }) => key));
    const mayBail = alreadyFailing.size === 0 && existing.length === clean.tests.length;
    return { files, alreadyFailing, mayBail, passing: existing.filter(hasPassed).length, ms: clean.ms };
  }

  /** The files with a test that the canary keeps from passing, also by ending the run before its turn. */
  private async othersTouched(): Promise<string[] | undefined> {
    const { bench, warmth } = this.trial;
    const known = new Set([...this.files.near, ...this.files.far]);
    const others = this.baseline.filter(({ file, status }) => status !== 'skipped' && !known.has(file));
    if (others.length === 0) return [];
    if (others.some(({ file }) => file === '')) return undefined;
    // State that leaks between files can only add to the list, but among many files it may add most of them.
    const files = filesOf(others);
    const request = { timeoutMs: SUITE_LIMIT_MS, ...(files.length <= FEW_FILES && { files }) };
    const probe = await bench.run(this.canary, request, request.files ? warmth : 'isolated');
    const passed = new Set(probe.tests.filter(hasPassed).map(keyOf));
    const failed = new Set(probe.tests.filter(({ failure }) => failure).map(keyOf));
    return filesOf(others.filter((result) => !passed.has(keyOf(result)) || failed.has(keyOf(result))));
  }

  private failuresIn({ tests, loadErrors }: SuiteRun): { key: string; label: string }[] {
    const failed = tests.filter((result) => result.failure && this.trial.roster.isExisting(result));
    const oldFiles = ['', ...filesOf(this.baseline)];
    return [
      ...failed.map((test) => ({ key: keyOf(test), label: `"${test.name}"${test.file && ` in ${test.file}`}` })),
      ...loadErrors
        .filter(({ file }) => oldFiles.includes(file))
        .map(({ file }) => ({ key: file, label: file || 'the suite' })),
    ];
  }
}

function hasPassed({ status }: TestResult): boolean {
  return status === 'passed';
}
