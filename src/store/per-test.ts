// Which test runs which function, as `heal coverage --per-test` stores it in a run.
import { unlessThrown } from '../system/errors.ts';
import type { Repository } from '../system/repository.ts';
import { type RunRecord, listRuns, readRunFile } from './runs.ts';

export const PER_TEST_FILE = 'per-test.json';
const FORMAT = 1;

/** One test or, where the runner cannot tell its tests apart, one test file. */
export interface TestReach {
  file: string;
  by: 'test' | 'file';
  /** The full names of the test, or of all in the file. */
  names: string[];
  /** Each is `file:symbol`, or a file alone where heal has no grammar. */
  targets: string[];
}

export interface PerTestRecord {
  run: RunRecord;
  tests: TestReach[];
}

interface Stored {
  version: number;
  targets: string[];
  tests: (Omit<TestReach, 'targets'> & { targets: number[] })[];
}

/** Most tests run the same few hundred functions, so each is spelled out once. */
export function formatPerTest(tests: TestReach[]): string {
  const targets = [...new Set(tests.flatMap((test) => test.targets))];
  const numbers = new Map(targets.map((target, at) => [target, at]));
  const numbered = tests.map((test) => ({ ...test, targets: test.targets.map((each) => numbers.get(each) ?? 0) }));
  return JSON.stringify({ version: FORMAT, targets, tests: numbered } satisfies Stored);
}

/** From the first of `runs` that has one: by default the newest. `run.fingerprint` tells whether it is stale. */
export function readPerTest(repository: Repository, runs = listRuns(repository)): PerTestRecord | undefined {
  for (const run of runs) {
    const text = readRunFile(repository, run.id, PER_TEST_FILE);
    const stored = unlessThrown(() => JSON.parse(text ?? '') as Stored);
    if (stored?.version !== FORMAT) continue;
    const named = (numbers: number[]): string[] => numbers.flatMap((at) => stored.targets[at] ?? []);
    return { run, tests: stored.tests.map((test) => ({ ...test, targets: named(test.targets) })) };
  }
  return undefined;
}
