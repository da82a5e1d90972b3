import { ROW_ID } from '../../languages/test-names.ts';
import { type SuiteRun, type TestResult, fullNameOf } from '../../runners/result.ts';
import type { RunRequest } from '../../runners/runner.ts';
import { groupBy } from '../../system/collections.ts';
import { sharedStart } from '../../system/wording.ts';
import { filesOf, keyOf, resultsOf, siteOf } from './results.ts';
import type { CandidateTest } from './verdict.ts';

type Selection = Pick<RunRequest, 'files' | 'names'>;

/** Which results belong to which of the tests on trial, learnt from one run of their files. */
export class Roster {
  private readonly rows = new Map<CandidateTest, TestResult[]>();
  private readonly owners = new Map<string, CandidateTest[]>();
  private readonly all: TestResult[];
  private readonly bySite: Map<string, TestResult[]>;
  private readonly existing: Set<string>;
  /** The tests whose rows are named after a random value, an address or the time. */
  private readonly renamed = new Set<CandidateTest>();

  constructor(tests: CandidateTest[], all: TestResult[], existing: TestResult[]) {
    this.all = all;
    this.bySite = groupBy(all, siteOf);
    this.existing = new Set(existing.map(keyOf));
    for (const result of all) this.owners.set(identityOf(result), []);
    for (const test of tests) {
      const rows = resultsOf(test, all, this.existing);
      this.rows.set(test, rows);
      for (const id of new Set(rows.map(identityOf))) this.owners.get(id)?.push(test);
    }
  }

  /** Asks a runner for these tests and as little else as it can. */
  select(tests: CandidateTest[]): Selection {
    const files = filesOf(tests);
    const rows = new Set(tests.flatMap((test) => this.rows.get(test) ?? []));
    if (this.all.every((result) => rows.has(result) || !files.includes(result.file))) return { files };
    const names = tests.flatMap((test) => this.namesOf(test));
    return names.every((name) => name !== undefined) ? { files, names: [...new Set(names)] } : { files };
  }

  /** Runs the tests on the unchanged code. Rows that are not found by name may have another by now. */
  async runApart<Run extends SuiteRun>(
    tests: CandidateTest[],
    start: (selection: Selection) => Promise<Run>,
  ): Promise<Run> {
    const selection = this.select(tests);
    const run = await start(selection);
    const byTest = groupBy(
      run.tests.flatMap((result) => this.ownersOf(result)),
      (test) => test,
    );
    const isShort = (test: CandidateTest): boolean =>
      (byTest.get(test)?.length ?? 0) < (this.rows.get(test)?.length ?? 0);
    if (!selection.names || run.outcome === 'timed_out' || !tests.some(isShort)) return run;
    const whole = await start({ files: selection.files });
    if (!this.learnFrom(whole.tests)) return run;
    return this.select(tests).names ? start(this.select(tests)) : whole;
  }

  /** From a run on the unchanged code. Tells whether it found more tests whose rows change their names. */
  learnFrom(results: TestResult[]): boolean {
    const known = this.renamed.size;
    const strangers = results.filter((result) => !this.owners.has(identityOf(result)));
    for (const test of strangers.flatMap((result) => this.ownersOf(result))) this.renamed.add(test);
    return this.renamed.size > known;
  }

  /** The results of each test that ran. */
  split(results: TestResult[]): Map<CandidateTest, TestResult[]> {
    const byTest = new Map<CandidateTest, TestResult[]>();
    for (const result of results.filter(({ status }) => status !== 'skipped')) {
      for (const test of this.ownersOf(result)) byTest.set(test, [...(byTest.get(test) ?? []), result]);
    }
    return byTest;
  }

  wasSkipped(test: CandidateTest): boolean {
    const rows = this.rows.get(test) ?? [];
    return rows.length > 0 && rows.every(({ status }) => status === 'skipped');
  }

  /** Where a runner gives no lines, a namesake of an existing test cannot be told from it, and counts as existing. */
  isExisting(result: TestResult): boolean {
    return this.ownersOf(result).length === 0 || (result.line === undefined && this.existing.has(keyOf(result)));
  }

  /** Undefined for a row that no lasting name selects. */
  private namesOf(test: CandidateTest): (string | undefined)[] {
    const rows = this.rows.get(test) ?? [];
    if (!this.renamed.has(test)) return rows.map(({ name }) => name);
    return rows.map(({ name, suite }) => [name.replace(ROW_ID, ''), ...suite].find((part) => part === test.name));
  }

  /** A name that the first run did not have is that of the most similar row which was declared at the same place. */
  private ownersOf(result: TestResult): CandidateTest[] {
    const known = this.owners.get(identityOf(result));
    if (known) return known;
    let [nearest, best]: [TestResult | undefined, number] = [undefined, -1];
    for (const row of this.bySite.get(siteOf(result)) ?? []) {
      const likeness = likenessOf(fullNameOf(row), fullNameOf(result));
      if (likeness > best) [nearest, best] = [row, likeness];
    }
    const owners = (nearest && this.owners.get(identityOf(nearest))) ?? [];
    return owners.filter((test) => result.line !== undefined || resultsOf(test, [result], this.existing).length > 0);
  }
}

/** How many characters two names share at their starts and ends. */
function likenessOf(one: string, other: string): number {
  const most = Math.min(one.length, other.length);
  const start = sharedStart(one, other);
  let end = 0;
  while (start + end < most && one.at(-1 - end) === other.at(-1 - end)) end++;
  return start + end;
}

function identityOf(result: TestResult): string {
  return `${keyOf(result)}\n${result.line}`;
}

/** A test on trial that failed at any attempt has failed. */
export function failureIn(results: TestResult[] | undefined): TestResult['failure'] {
  return results?.flatMap(({ failure, failedAttempt }) => failure ?? failedAttempt ?? [])[0];
}
