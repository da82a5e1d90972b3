// What a run that was broken, in whole or in part, may not say about the sources.
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { type Shortfall, brokenFilesOf, sourcesInDoubt } from '../../runners/measurement.ts';
import { installAdviceFor } from '../../runners/runners.ts';
import type { Suites } from '../../runners/suites.ts';
import type { BrokenRun } from '../../store/last-run.ts';
import { HealError } from '../../system/errors.ts';
import { counted } from '../../system/wording.ts';
import type { MeasuredPackage } from './measure-package.ts';

export interface Doubts {
  broken: BrokenRun[];
  /** The sources that tests which did not get their turn may run. */
  files: Set<string>;
}

export async function doubtsOf(
  root: string,
  suites: Suites,
  packages: MeasuredPackage[],
  coverage: Map<string, FileCoverage>,
): Promise<Doubts> {
  const doubts: Doubts = { broken: [], files: new Set() };
  // More tests could add nothing to a file that ran in full.
  const open = [...coverage].flatMap(([file, { missedLines, branches }]) =>
    missedLines.length > 0 || branches.some(({ hit, found }) => hit < found) ? file : [],
  );
  for (const { suite, run, problem, shortfall } of packages) {
    const doubt = ({ what, cause }: Shortfall, files: string[]): void => {
      const mend = installAdviceFor(root, suite, cause);
      doubts.broken.push({
        package: suite.folder || '.',
        runner: suite.runner,
        problem: what,
        cause,
        ...(mend && { mend }),
        files: files.length,
      });
      files.forEach((file) => doubts.files.add(file));
    };
    if (shortfall && run?.outcome !== 'no_tests') doubt(shortfall, suites.sourcesOf(suite));
    const heldUp = run && !problem ? brokenFilesOf(run) : [];
    const [first] = heldUp;
    if (!first) continue;
    const files = [...(await sourcesInDoubt({ root, origin: root }, suite, heldUp, open)).keys()];
    const others = heldUp.length > 1 ? ` and ${counted(heldUp.length - 1, 'more test file')}` : '';
    const what = `${first.file || 'the tests'}${others} could not run under ${suite.runner}`;
    doubt({ what, cause: first.cause }, files);
  }
  return doubts;
}

/** What the report says of these files, read before the project's own command can write over it. */
export async function recordsOf(
  snapshot: Snapshot,
  files: Set<string>,
): Promise<Map<string, FileCoverage | undefined>> {
  const records = new Map<string, FileCoverage | undefined>();
  for (const file of files) records.set(file, await snapshot.coverageOf(file));
  return records;
}

/** Why nothing at all was measured. */
export function problemOfAll(packages: MeasuredPackage[], { broken: [first] }: Doubts): HealError {
  const problems = packages.filter(({ problem }) => problem);
  return (
    (problems.find(({ suite }) => !suite.fallback) ?? problems[0])?.problem ??
    new HealError(
      'broken_run',
      `${first?.problem ?? 'No source was measured'}, so heal cannot tell which lines are untested.\n${first?.cause ?? ''}`.trim(),
      first?.mend ?? 'The earlier coverage was left as it is. Fix those tests, then run `heal coverage` again.',
    )
  );
}
