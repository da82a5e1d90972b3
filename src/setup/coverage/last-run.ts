// What `heal coverage` remembers beside its report: the broken runs, and which of the declared tests ran.
import { skipKeyOf } from '../../languages/syntax/skip-conditions.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import type { Suites } from '../../runners/suites.ts';
import { type BrokenRun, brokenRunsBehind, writeLastRun } from '../../store/last-run.ts';
import { readUnrunTests, writeUnrunTests } from '../../store/unrun-tests.ts';
import { groupBy } from '../../system/collections.ts';
import type { Repository } from '../../system/repository.ts';
import { unrunTestsIn, withResults } from '../../verify/proof/unrun.ts';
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
  const files = packages.flatMap(({ suite, problem }) => (problem ? [] : suites.testFilesOf(suite)));
  const runs = packages.flatMap(({ run }) => run ?? []);
  for (const file of files) unrun.delete(file);
  writeUnrunTests(repository, new Map([...unrun, ...(await unrunTestsIn(repository.root, snapshot, files, runs))]));
}
