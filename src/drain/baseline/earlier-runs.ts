// What recorded runs know of a suite: a baseline that is still current, and the last good coverage.
import { coverageOfRun } from '../../compare/runs.ts';
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { brokenFilesOf } from '../../runners/measurement.ts';
import type { SuiteRun } from '../../runners/result.ts';
import type { Suite } from '../../runners/runner.ts';
import { type StoredSuite, storedSuite, testsDigestOf } from '../../runners/stored-suites.ts';
import { listRuns } from '../../store/runs.ts';
import type { RunContext } from '../context.ts';
import type { MeasuredRun } from '../copy/measuring.ts';

type Place = Pick<RunContext, 'project' | 'request' | 'suites'>;

/** The tree's fingerprint, and `conditionsOf` the project. */
export interface TreeConditions {
  fingerprint: string;
  conditions: string;
}

/** The newest run of this very tree, if the conditions were the same and nothing held its tests up. */
export function currentRun(
  { project, request }: Place,
  suite: Suite,
  present: TreeConditions,
): MeasuredRun | undefined {
  const { repository, config } = project;
  if (request.realServices) return undefined;
  for (const record of listRuns(repository).filter(({ fingerprint }) => fingerprint === present.fingerprint)) {
    // `heal coverage` does not run the build.
    if (record.kind === 'coverage' && config.tests.setup !== undefined) continue;
    const stored = storedSuite(repository, record, suite);
    if (stored?.conditions !== present.conditions) continue;
    return wasHeldUp(stored) ? undefined : { ...stored.run, altered: [], storedIn: record.id };
  }
  return undefined;
}

/** Undefined where the user's own changes to the tests may explain a fall. */
export async function lastGoodCoverage(
  { project, suites }: Place,
  suite: Suite,
  run: SuiteRun,
  { fingerprint }: TreeConditions,
): Promise<Map<string, FileCoverage> | undefined> {
  const { repository } = project;
  for (const record of listRuns(repository)) {
    const stored = storedSuite(repository, record, suite);
    // An earlier release kept only the sum of all suites.
    if (!stored && suites.withTests().length > 1) continue;
    const isWorse = stored ? setbacksIn(run) > setbacksIn(stored.run) : run.outcome === 'failed';
    const isComparable =
      isWorse || record.fingerprint === fingerprint || stored?.testsDigest === testsDigestOf(repository, suites, suite);
    return isComparable ? (stored?.run.coverage ?? coverageOfRun(repository, record.id)) : undefined;
  }
  return undefined;
}

/** A server that was down then may be up now. */
function wasHeldUp({ run }: StoredSuite): boolean {
  const isOutside = run.tests.some(({ failure }) => failure && failure.category !== 'assertion');
  return isOutside || run.loadErrors.length + brokenFilesOf(run).length > 0;
}

function setbacksIn({ tests, loadErrors }: SuiteRun): number {
  return loadErrors.length + tests.filter(({ status }) => status !== 'passed').length;
}
