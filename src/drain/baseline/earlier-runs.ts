// What recorded runs know of a suite: a baseline that is still current, and the last good coverage.
import { coverageOfRun } from '../../compare/runs.ts';
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { brokenFilesOf } from '../../runners/measurement.ts';
import type { SuiteRun } from '../../runners/result.ts';
import type { Suite } from '../../runners/runner.ts';
import { type StoredSuite, storedSuite, testsDigestOf } from '../../runners/stored-suites.ts';
import { listRuns } from '../../store/runs.ts';
import type { Gauge, MeasuredRun } from '../copy/measuring.ts';

type Place = Pick<Gauge, 'session' | 'suites'>;

/** The tree's fingerprint, and `conditionsOf` the project. */
export interface Present {
  fingerprint: string;
  conditions: string;
}

/** The newest run of this very tree, if the conditions were the same and nothing held its tests up. */
export function currentRun({ session }: Place, suite: Suite, present: Present): MeasuredRun | undefined {
  const { repository, config } = session.project;
  if (session.request.realServices) return undefined;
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
  { session, suites }: Place,
  suite: Suite,
  run: SuiteRun,
  { fingerprint }: Present,
): Promise<Map<string, FileCoverage> | undefined> {
  const { repository } = session.project;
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
