import type { Project } from '../config/project.ts';
import type { CloneShape } from '../history/clone.ts';
import { type FollowedHistory, followRenames } from '../history/follow.ts';
import { readLog, windowStart } from '../history/read-log.ts';
import type { GitReader } from '../history/reader.ts';
import { once } from '../system/collections.ts';
import { DAY } from '../system/wording.ts';
import type { ChangedAfter } from './pin-reports.ts';
import type { History } from './snapshot.ts';

export function changedAfter(
  { config }: Project,
  reader: GitReader,
  shape: CloneShape,
  history: History,
): ChangedAfter {
  const { head } = history;
  const uncommitted = once(async () => {
    const changes = await reader.workingChanges(head?.sha);
    return new Set(changes.filter(({ id, committedId }) => id !== committedId).map(({ path }) => path));
  });

  /** A report may be older than the window. */
  async function historyBackTo(time: number): Promise<FollowedHistory> {
    if (!head || history.problem || time >= windowStart(head.time, config.git.since_days)) return history;
    const request = { sinceDays: (head.time - time) / DAY, renamesSince: Infinity, cutOffs: shape.cutOffs };
    return followRenames(await readLog(reader, head.sha, request), time, new Set());
  }

  return async (milliseconds) => {
    const time = milliseconds / 1000;
    const [dirty, { commits, byPath }] = await Promise.all([uncommitted(), historyBackTo(time)]);
    return (path) =>
      dirty.has(path) || (byPath.get(path) ?? []).some((position) => (commits[position]?.time ?? 0) > time);
  };
}
