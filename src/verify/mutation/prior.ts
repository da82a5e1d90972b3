// How the suite does without a fault. Only a test that passes then can notice one.
import type { SuiteRun, TestResult } from '../../runners/result.ts';
import { groupBy } from '../../system/collections.ts';
import { hasPassed } from '../proof/group.ts';
import { keyOf } from '../proof/results.ts';

type Results = Pick<SuiteRun, 'tests' | 'loadErrors'>;

/** What failed. The file is empty when the run as a whole did, and the name when a file did. */
export interface Killer {
  file: string;
  name: string;
}

export class Prior {
  readonly ms: number;
  /** By test file. */
  readonly passing: Map<string, TestResult[]>;
  readonly failed: TestResult[];
  private readonly failing: Set<string>;
  private readonly troubledFiles: Set<string>;

  /** A test counts if it passes in the first run, and fails in none. */
  constructor(runs: [Results, ...Results[]], ms: number) {
    const failed = runs.flatMap(({ tests }) => tests.filter(({ failure, failedAttempt }) => failure ?? failedAttempt));
    const unloaded = runs.flatMap(({ loadErrors }) => loadErrors.map(({ file }) => file));
    this.ms = ms;
    this.failed = failed;
    this.failing = new Set([...failed.map(keyOf), ...unloaded]);
    this.troubledFiles = new Set([...failed.map(({ file }) => file), ...unloaded]);
    const sound = runs[0].tests.filter((test) => hasPassed(test) && !this.failing.has(keyOf(test)));
    this.passing = groupBy(sound, ({ file }) => file);
  }

  /** Any failure in these files settles the question, so the runner may stop there. */
  mayBail(files: readonly string[] | undefined): boolean {
    return files ? !['', ...files].some((file) => this.troubledFiles.has(file)) : this.troubledFiles.size === 0;
  }

  killerIn({ tests, loadErrors, outcome }: SuiteRun): Killer | undefined {
    const test = tests.find((each) => each.failure && !this.failing.has(keyOf(each)));
    if (test) return { file: test.file, name: test.name };
    const error = loadErrors.find(({ file }) => !this.failing.has(file));
    return error || outcome === 'no_results' ? { file: error?.file ?? '', name: '' } : undefined;
  }

  /** The files in which fewer tests pass in the run. By count, because some tests get another name in every run. */
  shortIn({ tests }: Results, files: readonly string[] = [...this.passing.keys()]): string[] {
    const now = groupBy(tests.filter(hasPassed), ({ file }) => file);
    return files.filter((file) => (now.get(file)?.length ?? 0) < (this.passing.get(file)?.length ?? 0));
  }
}
