import { declaredTests } from '../../languages/declared-tests.ts';
import { skipKeyOf } from '../../languages/syntax/skip-conditions.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { type BrokenRun, brokenRunsBehind, writeLastRun } from '../../store/last-run.ts';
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
    const declared = await declaredTests(file, readTextOrEmpty(repository.root, file));
    const ran = declared.filter(({ conditional, name, node }) => {
      const own = conditional ? resultsOf({ file, name, lines: [node.line, node.endLine] }, results, new Set()) : [];
      return own.some(({ status }) => status !== 'skipped');
    });
    if (ran.length > 0) unskipped.set(file, ran.map(skipKeyOf));
  }
  writeLastRun(repository, {
    reports: after.reports.signature,
    broken: [...others, ...broken],
    unskipped: Object.fromEntries(unskipped),
  });
}
