import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { readReports } from '../../coverage/read-reports.ts';
import { listRuns } from '../../store/runs.ts';
import { HealError } from '../../system/errors.ts';
import { toRepoPath } from '../../system/paths.ts';
import type { Repository } from '../../system/repository.ts';
import { coverageOfRun } from '../runs.ts';
import type { DiffDocument } from './document.ts';

export interface BaseCoverage {
  source: DiffDocument['base_coverage'];
  /** By the paths of that time. */
  files: Map<string, FileCoverage>;
}

/** From the named reports, or else from a run that measured exactly that commit. `paths` are the files that it had. */
export async function readBaseCoverage(
  repository: Repository,
  commit: string,
  paths: string[],
  reportFiles: string[],
): Promise<BaseCoverage> {
  if (reportFiles.length > 0) return fromReports(repository.root, paths, reportFiles);
  for (const { id, head_sha, worktree_clean } of listRuns(repository)) {
    const files = head_sha === commit && worktree_clean ? await coverageOfRun(repository, id) : undefined;
    if (files) return { source: { files: [], run_id: id }, files };
  }
  return { source: null, files: new Map() };
}

/** A report that was asked for and tells nothing would let every loss pass. */
async function fromReports(root: string, paths: string[], reportFiles: string[]): Promise<BaseCoverage> {
  const named = reportFiles.map((file) => toRepoPath(root, file) ?? file);
  const { files, reports } = await readReports(root, named, paths);
  for (const { path, error, files: matched, unmatched } of reports) {
    const isForeign = matched.length === 0 && unmatched.length > 0;
    const cause = error ?? (isForeign ? `its paths, such as ${unmatched[0]}, match no file of the base` : undefined);
    if (cause === undefined && files.size > 0) continue;
    throw new HealError(
      'bad_base_coverage',
      `${path} cannot be the base's coverage: ${cause ?? 'it measures nothing'}.`,
      'Check out the base, run `heal coverage`, and pass a copy of its report.',
    );
  }
  return { source: { files: named, run_id: null }, files };
}
