// The working tree against the commit where its work began. It writes nothing.
import type { Project } from '../../config/project.ts';
import { assess } from '../../findings/assess.ts';
import { changesSince, startOfWork } from '../../history/functions/since.ts';
import { observeCoverage } from '../../indexer/observation.ts';
import { pathRules } from '../../indexer/roles.ts';
import { snapshotAt } from '../../indexer/snapshot-at.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { HealError } from '../../system/errors.ts';
import { listFiles, resolveCommit } from '../../system/git.ts';
import { isWithin } from '../../system/paths.ts';
import { readBaseCoverage } from './base-coverage.ts';
import { blindSpotsOf } from './blind-spots.ts';
import { sortIntoBuckets } from './buckets.ts';
import { changedFilesOf, sumOfLines } from './changed-lines.ts';
import { type CheckOptions, checksOf } from './checks.ts';
import type { DiffDocument } from './document.ts';
import { leftOutOfLastRun } from './left-out.ts';
import { pathsOf } from './paths.ts';
import { departuresOf, lostLinesOf } from './sides.ts';

export interface DiffOptions extends CheckOptions {
  ref: string | undefined;
  /** Absolute paths. */
  baseReports: string[];
  hideAccepted?: boolean;
  within?: string;
}

export async function diffAgainst(project: Project, today: Snapshot, options: DiffOptions): Promise<DiffDocument> {
  const { repository } = project;
  const { root } = repository;
  if (!today.history.head) throw new HealError('no_commits', 'There is no commit to compare with.', 'Commit first.');
  const commit = await resolveCommit(root, await startOfWork(root, options.ref));
  const [patches, contents] = await Promise.all([changesSince(root, commit), today.reader.filesAt(commit)]);
  const { source, files: coverage } = await readBaseCoverage(
    repository,
    commit,
    [...contents.keys()],
    options.baseReports,
  );
  const renames = new Map([...patches].flatMap(([to, { from = to }]) => (from === to ? [] : [[from, to]])));
  const base = await snapshotAt(project, today, { commit, contents, coverage, renames });

  const sides = { base, today, patches };
  const [before = [], after = []] = [base, today].map((side) =>
    assess(project, side).filter(({ accepted }) => !(accepted && options.hideAccepted)),
  );
  const leftOut = await leftOutOfLastRun(project);
  const ownPatches = new Map([...patches].filter(([file]) => isWithin(options.within ?? '', file)));
  const changedFiles = await changedFilesOf(root, today, ownPatches, leftOut);
  const comparison = {
    version: 1 as const,
    from_ref: options.ref ?? null,
    from_sha: commit,
    to_head_sha: today.history.head.sha,
    base_coverage: source,
    coverage_observation: observeCoverage(project, today),
    ...sortIntoBuckets(sides, before, after, await lostLinesOf(sides)),
    changed_lines: sumOfLines(changedFiles),
    changed_files: changedFiles,
    left_measured_set: departuresOf(sides),
    paths: await pathsOf(project, sides),
    untracked_files: await untrackedSources(project, today),
    behaviour_changes: null,
    behaviour_searches: null,
  };
  return {
    ...comparison,
    checks: checksOf(
      comparison,
      await blindSpotsOf(project, { ...sides, patches: ownPatches }, comparison, leftOut),
      options,
    ),
  };
}

async function untrackedSources(project: Project, { origin }: Snapshot): Promise<string[]> {
  const listed = await listFiles(project.repository.root, '--others', '--exclude-standard');
  const { roleOf, isExcluded } = await pathRules(project, origin?.attributesFiles ?? []);
  return listed.filter((file) => roleOf(file) === 'source' && !isExcluded(file));
}
