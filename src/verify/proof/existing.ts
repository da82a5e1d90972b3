// Asks whether the tests that were already there notice a mutant. Any failure is notice enough.
import type { SuiteRun, TestResult } from '../../runners/result.ts';
import type { Bench, Variant } from './bench.ts';
import { keyOf } from './results.ts';
import type { Roster } from './roster.ts';
import { patienceFor } from './stability.ts';

const WHOLE_SUITE_LIMIT_MS = 20 * 60_000;

/** The test files that matter, as they do on the unchanged code. */
interface Selection {
  /** Undefined for the whole suite. */
  files: string[] | undefined;
  alreadyFailing: Set<string>;
  /** A failure of any test in these files settles the question, so the runner may stop there. */
  mayBail: boolean;
  passing: number;
  ms: number;
}

export class ExistingSuite {
  private readonly bench: Bench;
  private readonly roster: Roster;
  private readonly baseline: TestResult[];
  private readonly canary: Variant;
  private readonly likely: string[];
  private selection: Selection | undefined;
  private sawCanary = false;

  /** `likely` are test files that count whatever the canary shows: a test that expects any error swallows it. */
  constructor(bench: Bench, roster: Roster, baseline: TestResult[], canary: Variant, likely: string[]) {
    this.bench = bench;
    this.roster = roster;
    this.baseline = baseline;
    this.canary = canary;
    this.likely = likely;
  }

  /** How many tests a mutant is run against. */
  async size(): Promise<number> {
    return (await this.select()).passing;
  }

  async noticesCanary(): Promise<boolean> {
    await this.select();
    return this.sawCanary;
  }

  /** Names what fails, or gives undefined when the suite misses the fault. */
  async notices(variant: Variant): Promise<string | undefined> {
    const { files, alreadyFailing, mayBail, passing, ms } = await this.select();
    if (passing === 0) return undefined;
    const run = await this.bench.run(variant, { files, bail: mayBail, timeoutMs: 5000 + 4 * ms });
    const [failed] = this.failuresIn(run).filter(({ key }) => !alreadyFailing.has(key));
    if (failed) return failed.label;
    return run.outcome === 'timed_out' || run.outcome === 'no_results' ? 'the suite' : undefined;
  }

  private async select(): Promise<Selection> {
    if (this.selection) return this.selection;
    if (!this.baseline.some(({ status }) => status === 'passed')) {
      return (this.selection = { files: [], alreadyFailing: new Set(), mayBail: false, passing: 0, ms: 0 });
    }
    const probe = await this.bench.run(this.canary, { timeoutMs: WHOLE_SUITE_LIMIT_MS });
    const files = this.filesTouchedIn(probe);
    const clean = await this.bench.run(undefined, { files, timeoutMs: patienceFor(probe.ms) });
    const alreadyFailing = new Set(this.failuresIn(clean).map(({ key }) => key));
    const isExisting = (result: TestResult): boolean => this.roster.isExisting(result);
    const passing = clean.tests.filter((result) => result.status === 'passed' && isExisting(result)).length;
    const mayBail = alreadyFailing.size === 0 && clean.tests.every(isExisting);
    this.sawCanary = this.failuresIn(probe).some(({ key }) => !alreadyFailing.has(key));
    return (this.selection = { files, alreadyFailing, mayBail, passing, ms: Math.max(clean.ms, files ? 0 : probe.ms) });
  }

  /** The files with a test that the canary kept from passing, also by ending the run before its turn. */
  private filesTouchedIn(probe: SuiteRun): string[] | undefined {
    const passed = new Set(probe.tests.filter(({ status }) => status === 'passed').map(keyOf));
    const before = this.baseline.filter(({ status }) => status === 'passed');
    const touched = before.filter((result) => !passed.has(keyOf(result)) || this.likely.includes(result.file));
    const files = [...new Set(touched.map(({ file }) => file))];
    return files.includes('') ? undefined : files;
  }

  private failuresIn({ tests, loadErrors }: SuiteRun): { key: string; label: string }[] {
    const failed = tests.filter((result) => result.status === 'failed' && this.roster.isExisting(result));
    const oldFiles = new Set(this.baseline.map(({ file }) => file));
    return [
      ...failed.map((result) => ({
        key: keyOf(result),
        label: `"${result.name}"${result.file && ` in ${result.file}`}`,
      })),
      ...loadErrors
        .filter(({ file }) => file === '' || oldFiles.has(file))
        .map(({ file }) => ({ key: file, label: file || 'the suite' })),
    ];
  }
}
