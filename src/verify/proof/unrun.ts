// The tests that a file declares and a run left out.
import type { Snapshot } from '../../indexer/snapshot.ts';
import { declaredTests } from '../../languages/declared-tests.ts';
import { isTestSupport } from '../../languages/roles.ts';
import type { TestDeclaration } from '../../languages/syntax/declarations.ts';
import { skipKeyOf } from '../../languages/syntax/skip-conditions.ts';
import type { SuiteRun, TestResult } from '../../runners/result.ts';
import type { UnrunTests } from '../../store/unrun-tests.ts';
import { groupBy } from '../../system/collections.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { resultsOf } from './results.ts';

/** For those of the `files` that have any. The runs are of whole suites, and these are test files of theirs. */
export async function unrunTestsIn(
  root: string,
  snapshot: Snapshot,
  files: string[],
  runs: SuiteRun[],
): Promise<Map<string, UnrunTests>> {
  const unrun = new Map<string, UnrunTests>();
  const results = runs.flatMap(({ tests }) => tests);
  const byFile = groupBy(results, ({ file }) => file);
  const unloaded = new Set(runs.flatMap(({ loadErrors }) => loadErrors).map(({ file }) => file));
  // A shared or inherited test is reported under the file that uses it.
  const passedOn = new Set(results.map(({ name }) => name.replace(/\[.*/s, '')));
  for (const file of files) {
    const { tests, limit } = snapshot.fileAt(file) ?? {};
    if (!tests?.total || limit || byFile.has('') || unloaded.has(file) || isTestSupport(file)) continue;
    const found = await unrunIn(root, file, byFile.get(file) ?? [], passedOn);
    if (found.length > 0) unrun.set(file, found);
  }
  return unrun;
}

async function unrunIn(root: string, file: string, results: TestResult[], passedOn: Set<string>): Promise<UnrunTests> {
  const matched = await withResults(root, file, results);
  // A result that fits no declaration has a computed title, and may be that of any test which seems to be missing.
  const claimed = new Set(matched.flatMap(({ own }) => own));
  const isWhole = results.every((result) => claimed.has(result));
  return matched.flatMap(({ test, own }): UnrunTests => {
    if (own.length > 0) return own.every(({ status }) => status === 'skipped') ? [[skipKeyOf(test), 'skipped']] : [];
    const isLeftOut = isWhole && !passedOn.has(test.name);
    return isLeftOut ? [[skipKeyOf(test), test.skipped ? 'skipped' : 'deselected']] : [];
  });
}

/** Each test that the file declares, with its own results. */
export async function withResults(
  root: string,
  file: string,
  results: TestResult[],
): Promise<{ test: TestDeclaration; own: TestResult[] }[]> {
  return (await declaredTests(file, readTextOrEmpty(root, file))).map((test) => {
    const lines: [number, number] = [test.node.line, test.node.endLine];
    return { test, own: resultsOf({ file, name: test.name, lines }, results, new Set()) };
  });
}
