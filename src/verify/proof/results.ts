// Joins the tests that a file declares with the results that a runner reports.
import { reportedAs } from '../../languages/test-names.ts';
import { type TestResult, fullNameOf } from '../../runners/result.ts';
import type { CandidateTest } from './verdict.ts';

/** It outlasts edits that move the test. */
export function keyOf(result: TestResult): string {
  return `${result.file}\n${fullNameOf(result)}`;
}

/** Where it is declared, which the rows of a table share whatever they are called. */
export function siteOf({ file, line }: TestResult): string {
  return `${file}\n${line}`;
}

/** The results of one test: a table has one for each row. `existing` holds the keys of the tests that were there. */
export function resultsOf(test: CandidateTest, results: TestResult[], existing: Set<string>): TestResult[] {
  const [first, last] = test.lines ?? [0, -1];
  const title = reportedAs(test.name);
  const inFile = results.filter(({ file }) => file === test.file || file === '');
  const within = inFile.filter(({ file, line = 0 }) => file === test.file && first <= line && line <= last);
  const named = inFile.filter(
    (result) => title.test(result.name) || [fullNameOf(result), result.suite[0]].includes(test.name),
  );
  const exact = named.filter((result) => result.name === test.name);
  if (test.name === test.file) return inFile;
  const isNew = (result: TestResult): boolean => !existing.has(keyOf(result));
  // A line can be off where the runner compiles without a source map, so a name that agrees outranks it.
  const choices = [within.filter((result) => named.includes(result)), named.filter(isNew), within, exact, named];
  return choices.find((found) => found.length > 0) ?? [];
}

export function filesOf(tests: { file: string }[]): string[] {
  return [...new Set(tests.map(({ file }) => file))];
}
