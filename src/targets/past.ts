// The longer history that the score looks at, by file.
import type { Project } from '../config/project.ts';
import { ignoredRevisions, shapeOf } from '../history/clone.ts';
import type { CommitLog, LoggedCommit } from '../history/commit-log.ts';
import { followRenames } from '../history/follow.ts';
import { windowStart } from '../history/read-log.ts';
import { currentLog } from '../indexer/read-history.ts';
import type { QuickSnapshot } from '../indexer/snapshot.ts';
import { HealError } from '../system/errors.ts';

/** How far back the score looks. */
export const HORIZON_DAYS = 730;

const MOST_COMMITS = 30_000;

export interface Past {
  /** Undefined when there is no history to read. */
  log: CommitLog | undefined;
  now: number;
  /** Newest first. */
  commitsOf(path: string): LoggedCommit[];
}

export async function readPast({ repository, config }: Project, { reader, history }: QuickSnapshot): Promise<Past> {
  const shape = shapeOf(repository);
  const windowDays = config.git.since_days;
  // Without git, reading two years would take minutes. So it would where commits come by the hundred each day.
  let days = reader.name === 'git' ? HORIZON_DAYS : 0;
  while ((days * history.commits.length) / windowDays > MOST_COMMITS) days = Math.floor(days / 2);
  const sinceDays = Math.max(windowDays, days);
  const request = { sinceDays, renamesSince: Infinity, cutOffs: shape.cutOffs };
  const log = await currentLog(repository, 'past', reader, shape, request).catch((error: unknown) => {
    if (shape.partial && error instanceof HealError) return undefined;
    throw error;
  });
  if (!log) return { log, now: history.head?.time ?? 0, commitsOf: () => [] };
  return pastOf(log, sinceDays, ignoredRevisions(repository));
}

export function pastOf(log: CommitLog, days: number, ignored: ReadonlySet<string>): Past {
  const since = windowStart(log.headTime, days);
  const { commits, byPath } = followRenames(log, since, ignored);
  const commitsOf: Past['commitsOf'] = (path) =>
    (byPath.get(path) ?? []).map((position) => commits[position] as LoggedCommit).reverse();
  return { log: { ...log, commits: log.commits.filter(({ order }) => order >= since) }, now: log.headTime, commitsOf };
}
