// In: a commit log. Out: the commits of each file, under the name that it has today.
import type { CommitLog, LoggedCommit } from './commit-log.ts';

export interface FollowedHistory {
  /** The commits in the window that count, oldest first. */
  commits: LoggedCommit[];
  /** For each path, the positions in `commits` of those that changed it, ascending. */
  byPath: Map<string, number[]>;
  /** The commits that renamed a file, or gave an old name to a new one. Without one of them, other commits count differently. */
  moves: Pick<LoggedCommit, 'sha' | 'order'>[];
}

/** A file's commits so far. One list passes from name to name as the file is renamed. */
type Lineage = number[];

export function followRenames(log: CommitLog, since: number, ignored: ReadonlySet<string>): FollowedHistory {
  const commits: LoggedCommit[] = [];
  const moves: FollowedHistory['moves'] = [];
  const lineages = new Array<Lineage | undefined>(log.paths.length).fill(undefined);
  // An old name keeps its lineage, for a branch that still edits it, until a new file takes the name.
  const vacated = new Set<number>();
  for (const commit of log.commits) {
    if (commit.order < since) continue;
    if (commit.renames) applyRenames(commit.renames, lineages, vacated);
    const retaken = commit.added?.filter((path) => vacated.delete(path));
    retaken?.forEach((path) => (lineages[path] = []));
    if (commit.renames || retaken?.length) moves.push({ sha: commit.sha, order: commit.order });
    if (commit.time < since || commit.changed.length === 0 || ignored.has(commit.sha)) continue;
    const position = commits.push(commit) - 1;
    for (const path of commit.changed) {
      const lineage = (lineages[path] ??= []);
      if (lineage.at(-1) !== position) lineage.push(position);
    }
  }
  const byPath = new Map<string, number[]>();
  lineages.forEach((lineage, path) => lineage && byPath.set(log.paths[path] ?? '', lineage));
  return { commits, byPath, moves };
}

function applyRenames(renames: [number, number][], lineages: (Lineage | undefined)[], vacated: Set<number>): void {
  for (const [from, to] of renames) {
    lineages[to] = lineages[from] ??= [];
    vacated.add(from);
    vacated.delete(to);
  }
}

/** Where the file that was at `path` at `time` has moved since. */
export function pathAfterRenames(log: CommitLog, path: string, time: number): string {
  let current = log.paths.indexOf(path);
  if (current < 0) return path;
  for (const { order, renames } of log.commits) {
    if (renames && order > time) current = renames.find(([from]) => from === current)?.[1] ?? current;
  }
  return log.paths[current] ?? path;
}
