// Sets the tests that the files declare against those that ran.
import type { Snapshot } from '../../indexer/snapshot.ts';
import { declaredTests } from '../../languages/declared-tests.ts';
import { isTestSupport } from '../../languages/roles.ts';
import { skipKeyOf } from '../../languages/syntax/skip-conditions.ts';
import type { TestResult } from '../../runners/result.ts';
import type { Suites } from '../../runners/suites.ts';
import { type UnrunTests, readUnrunTests, writeUnrunTests } from '../../store/unrun-tests.ts';
import { groupBy } from '../../system/collections.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import type { Repository } from '../../system/repository.ts';
import { resultsOf } from '../../verify/proof/results.ts';
import type { MeasuredPackage } from './measure-package.ts';

/** What is known of the packages that did not run stays. */
export async function recordUnrunTests(
  repository: Repository,
  snapshot: Snapshot,
  suites: Suites,
  packages: MeasuredPackage[],
): Promise<void> {
  const unrun = new Map([...readUnrunTests(repository)].filter(([file]) => snapshot.fileAt(file)));
  const results = packages.flatMap(({ run }) => run?.tests ?? []);
  const byFile = groupBy(results, ({ file }) => file);
  const unloaded = new Set(packages.flatMap(({ run }) => run?.loadErrors ?? []).map(({ file }) => file));
  // A shared or inherited test is reported under the file that uses it.
  const passedOn = new Set(results.map(({ name }) => name.replace(/\[.*/s, '')));
  for (const file of packages.flatMap(({ suite, problem }) => (problem ? [] : suites.testFilesOf(suite)))) {
    unrun.delete(file);
    const { tests, limit } = snapshot.fileAt(file) ?? {};
    if (!tests?.total || limit || byFile.has('') || unloaded.has(file) || isTestSupport(file)) continue;
    const found = await unrunIn(repository.root, file, byFile.get(file) ?? [], passedOn);
    if (found.length > 0) unrun.set(file, found);
  }
  writeUnrunTests(repository, unrun);
}

async function unrunIn(root: string, file: string, results: TestResult[], passedOn: Set<string>): Promise<UnrunTests> {
  const declared = await declaredTests(file, readTextOrEmpty(root, file));
  const matched = declared.map((test) => {
    const lines: [number, number] = [test.node.line, test.node.endLine];
    return { test, own: resultsOf({ file, name: test.name, lines }, results, new Set()) };
  });
  // A result that fits no declaration has a computed title, and may be that of any test which seems to be missing.
  const claimed = new Set(matched.flatMap(({ own }) => own));
  const isWhole = results.every((result) => claimed.has(result));
  return matched.flatMap(({ test, own }): UnrunTests => {
    if (own.length > 0) return own.every(({ status }) => status === 'skipped') ? [[skipKeyOf(test), 'skipped']] : [];
    const isLeftOut = isWhole && !passedOn.has(test.name);
    return isLeftOut ? [[skipKeyOf(test), test.skipped ? 'skipped' : 'deselected']] : [];
  });
}
