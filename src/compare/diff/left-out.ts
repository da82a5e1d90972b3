// What the last `heal coverage` knowingly did not measure.
import type { Project } from '../../config/project.ts';
import type { Unbuilt } from '../../runners/result.ts';
import { storedSuite } from '../../runners/stored-suites.ts';
import { listRuns } from '../../store/runs.ts';
import { groupBy } from '../../system/collections.ts';

export interface LeftOut {
  /** By the project's own coverage settings. */
  isExcluded(file: string): boolean;
  unbuiltIn(file: string): Unbuilt[];
}

export async function leftOutOfLastRun(project: Project): Promise<LeftOut> {
  const { repository } = project;
  const last = listRuns(repository).find(({ kind }) => kind === 'coverage');
  const suites = last ? (await (await import('../../runners/suites.ts')).findSuites(project)).withTests() : [];
  const runs = suites.flatMap((suite) => (last && storedSuite(repository, last, suite)?.run) ?? []);
  const unbuilt = groupBy(
    runs.flatMap((run) => run.unbuilt ?? []),
    ({ file }) => file,
  );
  return {
    isExcluded: (file) => runs.some((run) => run.excludes?.(file)),
    unbuiltIn: (file) => unbuilt.get(file) ?? [],
  };
}
