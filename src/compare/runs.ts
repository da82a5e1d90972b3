// Two runs' coverage, side by side.
import path from 'node:path';
import { type CoverageTotals, type FileCoverage, sumOfTotals, totalsOf } from '../coverage/file-coverage.ts';
import { readReports } from '../coverage/read-reports.ts';
import { RUN_COVERAGE, type RunRecord, readRunFile, runFolder } from '../store/runs.ts';
import { HealError } from '../system/errors.ts';
import type { Repository } from '../system/repository.ts';

export interface RunComparison {
  /** Over the files that both runs measured, so that a file which left is no gain. */
  common: { before: CoverageTotals; after: CoverageTotals };
  /** `shrunk` has fewer lines to cover, and no more of them hit. */
  files: { path: string; change: 'improved' | 'regressed' | 'shrunk'; before: CoverageTotals; after: CoverageTotals }[];
  entered: ({ path: string } & CoverageTotals)[];
  left: ({ path: string } & CoverageTotals)[];
}

/** By repository path, as the tree was then. Undefined for a run that measured nothing. */
export async function coverageOfRun(
  repository: Repository,
  id: string,
): Promise<Map<string, FileCoverage> | undefined> {
  const named = readRunFile(repository, id, RUN_COVERAGE)?.match(/(?<=^SF:).*/gm);
  if (!named) return undefined;
  const { files, reports } = await readReports(
    repository.root,
    [path.join(runFolder(repository, id), RUN_COVERAGE)],
    named,
  );
  return reports[0]?.error ? undefined : files;
}

export async function compareRuns(repository: Repository, first: RunRecord, second: RunRecord): Promise<RunComparison> {
  const [before, after] = [await totalsOfRun(repository, first), await totalsOfRun(repository, second)];
  const both = [...before].flatMap(([path, earlier]) => {
    const later = after.get(path);
    return later ? { path, before: earlier, after: later } : [];
  });
  const onlyIn = (side: typeof before, other: typeof before): RunComparison['left'] =>
    [...side].filter(([path]) => !other.has(path)).map(([path, totals]) => ({ path, ...totals }));
  return {
    common: {
      before: sumOfTotals(both.map((file) => file.before)),
      after: sumOfTotals(both.map((file) => file.after)),
    },
    files: both.flatMap((file) => {
      const change = changeOf(file.before, file.after);
      return change ? { ...file, change } : [];
    }),
    entered: onlyIn(after, before),
    left: onlyIn(before, after),
  };
}

async function totalsOfRun(repository: Repository, { id }: RunRecord): Promise<Map<string, CoverageTotals>> {
  const coverage = await coverageOfRun(repository, id);
  if (!coverage)
    throw new HealError('no_coverage', `The run ${id} holds no coverage.`, '`heal runs` lists the others.');
  return new Map([...coverage].map(([file, lines]) => [file, totalsOf(lines)]));
}

/** Lines decide, and branches where the lines are as they were. */
function changeOf(before: CoverageTotals, after: CoverageTotals): RunComparison['files'][number]['change'] | undefined {
  for (const kind of ['lines', 'branches'] as const) {
    const hit = after[`${kind}_hit`] - before[`${kind}_hit`];
    const found = after[`${kind}_found`] - before[`${kind}_found`];
    if (found > hit) return 'regressed';
    if (hit > 0) return 'improved';
    if (found < 0) return 'shrunk';
  }
  return undefined;
}
