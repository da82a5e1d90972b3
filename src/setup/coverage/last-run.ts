// What `heal coverage` remembers beside its report: the broken runs, and which of the declared tests ran.
import { declaredTests } from '../../languages/declared-tests.ts';
import { isTestSupport } from '../../languages/roles.ts';
import type { TestDeclaration } from '../../languages/syntax/declarations.ts';
import { skipKeyOf } from '../../languages/syntax/skip-conditions.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import type { TestResult } from '../../runners/result.ts';
import type { Suites } from '../../runners/suites.ts';
import { type BrokenRun, brokenRunsBehind, writeLastRun } from '../../store/last-run.ts';
import { type UnrunTests, readUnrunTests, writeUnrunTests } from '../../store/unrun-tests.ts';
import { groupBy } from '../../system/collections.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import type { Repository } from '../../system/repository.ts';
import { resultsOf } from '../../verify/proof/results.ts';
import type { MeasuredPackage } from './measure-package.ts';

/** What is known of the packages that did not run stays. `before` and `after` lie around the writing of the report. */
export async function recordLastRun(
  repository: Repository,
  { before, after }: Record<'before' | 'after', Snapshot>,
  packages: MeasuredPackage[],
  broken: BrokenRun[],
): Promise<void> {
  const didRun = (run: BrokenRun): boolean =>
    packages.some(({ suite }) => suite.runner === run.runner && (suite.folder || '.') === run.package);
  const others = brokenRunsBehind(before.reports.signature, before.lastRun).filter((run) => !didRun(run));
  const unskipped = new Map(Object.entries(before.lastRun.unskipped).filter(([file]) => after.fileAt(file)));
  const byFile = groupBy(
    packages.flatMap(({ run }) => run?.tests ?? []),
    ({ file }) => file,
  );
  for (const [file, results] of byFile) {
    unskipped.delete(file);
    if (!after.fileAt(file)?.tests?.conditional) continue;
    const ran = (await withResults(repository.root, file, results)).filter(
      ({ test, own }) => test.conditional && own.some(({ status }) => status !== 'skipped'),
    );
    const keys = ran.map(({ test }) => skipKeyOf(test));
    if (keys.length > 0) unskipped.set(file, keys);
  }
  writeLastRun(repository, {
    reports: after.reports.signature,
    broken: [...others, ...broken],
    unskipped: Object.fromEntries(unskipped),
  });
}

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
async function withResults(
  root: string,
  file: string,
  results: TestResult[],
): Promise<{ test: TestDeclaration; own: TestResult[] }[]> {
  return (await declaredTests(file, readTextOrEmpty(root, file))).map((test) => {
    const lines: [number, number] = [test.node.line, test.node.endLine];
    return { test, own: resultsOf({ file, name: test.name, lines }, results, new Set()) };
  });
}
