import type { TestResult } from '../../runners/result.ts';
import type { RunRequest } from '../../runners/runner.ts';
import { filesOf, keyOf, resultsOf } from './results.ts';
import type { Candidate } from './verdict.ts';

/** Which results belong to which of the tests on trial, learnt from one run of their files. */
export class Roster {
  private readonly rows = new Map<Candidate, TestResult[]>();
  private readonly owners = new Map<string, Candidate[]>();
  private readonly all: TestResult[];
  private readonly existing: Set<string>;

  constructor(tests: Candidate[], all: TestResult[], existing: TestResult[]) {
    this.all = all;
    this.existing = new Set(existing.map(keyOf));
    for (const test of tests) {
      const rows = resultsOf(test, all, this.existing);
      this.rows.set(test, rows);
      for (const id of new Set(rows.map(identityOf))) this.owners.set(id, [...(this.owners.get(id) ?? []), test]);
    }
  }

  /** Asks a runner for these tests and as little else as it can. */
  select(tests: Candidate[]): Pick<RunRequest, 'files' | 'names'> {
    const files = filesOf(tests);
    const rows = new Set(tests.flatMap((test) => this.rows.get(test) ?? []));
    if (this.all.every((result) => rows.has(result) || !files.includes(result.file))) return { files };
    return { files, names: [...new Set([...rows].map(({ name }) => name))] };
  }

  /** The results of each test that ran. */
  split(results: TestResult[]): Map<Candidate, TestResult[]> {
    const byTest = new Map<Candidate, TestResult[]>();
    for (const result of results.filter(({ status }) => status !== 'skipped')) {
      for (const test of this.owners.get(identityOf(result)) ?? [])
        byTest.set(test, [...(byTest.get(test) ?? []), result]);
    }
    return byTest;
  }

  wasSkipped(test: Candidate): boolean {
    const rows = this.rows.get(test) ?? [];
    return rows.length > 0 && rows.every(({ status }) => status === 'skipped');
  }

  /** Where a runner gives no lines, a namesake of an existing test cannot be told from it, and counts as existing. */
  isExisting(result: TestResult): boolean {
    return !this.owners.has(identityOf(result)) || (result.line === undefined && this.existing.has(keyOf(result)));
  }
}

function identityOf(result: TestResult): string {
  return `${keyOf(result)}\n${result.line}`;
}

/** A test on trial that failed at any attempt has failed. */
export function failureIn(results: TestResult[] | undefined): TestResult['failure'] {
  return results?.flatMap(({ failure, failedAttempt }) => failure ?? failedAttempt ?? [])[0];
}
