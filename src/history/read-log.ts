import { DAY } from '../system/wording.ts';
import { type CommitLog, type LoggedCommit, assignOrders, byOrder, commitLogger } from './commit-log.ts';
import type { CommitNode, Divergence, GitReader } from './reader.ts';

export interface LogRequest {
  sinceDays: number;
  /** Renames are wanted back to this time, where that is before the window. */
  renamesSince: number;
  cutOffs: string[];
}

export function windowStart(headTime: number, sinceDays: number): number {
  return headTime - sinceDays * DAY;
}

/** Walks the whole graph, because one wrong date would end a shorter walk, but diffs only the commits not yet known. */
export async function readLog(
  reader: GitReader,
  head: string,
  request: LogRequest,
  known?: CommitLog,
): Promise<CommitLog> {
  const graph = await reader.graph(head);
  const orders = assignOrders(graph, new Map());
  const orderOf = (node: CommitNode): number => orders.get(node.sha) ?? node.time;
  const headTime = graph[0]?.time ?? 0;
  const since = windowStart(headTime, request.sinceDays);
  const renamesSince = Math.min(since, request.renamesSince);

  const wanted = graph.filter((node) => orderOf(node) >= renamesSince);
  const logged = new Map(known?.commits.map((commit) => [commit.sha, commit]));
  const toDiff = wanted.filter((node) => !logged.has(node.sha) && hasOwnChanges(node, request));
  const changes = toDiff.length > 0 ? await reader.changesOf(toDiff) : undefined;

  const paths = known?.paths ?? [];
  const log = commitLogger(paths);
  const commits = wanted.map((node) => logged.get(node.sha) ?? log(node, orderOf(node), changes?.get(node.sha) ?? []));
  return trimLog({ head, headTime, since, renamesSince, paths, commits: commits.sort(byOrder) }, since);
}

/** The log after HEAD has moved. Undefined when that needs commits from before the log's start. */
export function advanceLog(log: CommitLog, { gained, lost }: Divergence, request: LogRequest): CommitLog | undefined {
  const gone = new Set(lost);
  const kept = gone.size > 0 ? log.commits.filter(({ sha }) => !gone.has(sha)) : log.commits;
  // After a plain reset the new HEAD is among the kept commits, but nothing here says which it is.
  const head = gained[0] ?? (gone.size === 0 ? { sha: log.head, time: log.headTime } : undefined);
  if (!head || windowStart(head.time, request.sinceDays) < log.since) return undefined;
  if (request.renamesSince < log.renamesSince || gained.some(({ time }) => time < log.since)) return undefined;
  if (gained.length === 0) return log;

  const orders = assignOrders(gained, knownOrders(kept, gained));
  const logCommit = commitLogger(log.paths);
  const added = gained.map((node) =>
    logCommit(node, orders.get(node.sha) ?? node.time, hasOwnChanges(node, request) ? node.changes : []),
  );
  return { ...log, head: head.sha, headTime: head.time, commits: insertCommits(kept, added.sort(byOrder)) };
}

/** Forgets what lies before `since`, apart from renames. */
export function trimLog(log: CommitLog, since: number): CommitLog {
  const commits = log.commits.filter((commit) => commit.order >= since || commit.renames);
  return { ...log, since: Math.max(since, log.since), commits };
}

function hasOwnChanges({ sha, parents }: CommitNode, { cutOffs }: LogRequest): boolean {
  return parents.length < 2 && !cutOffs.includes(sha);
}

/** The orders of the parents that `gained` builds on, which lie near the end of the log. */
function knownOrders(commits: LoggedCommit[], gained: CommitNode[]): Map<string, number> {
  const missing = new Set(gained.flatMap(({ parents }) => parents));
  for (const { sha } of gained) missing.delete(sha);
  const orders = new Map<string, number>();
  for (let index = commits.length - 1; index >= 0 && missing.size > 0; index--) {
    const commit = commits[index];
    if (commit && missing.delete(commit.sha)) orders.set(commit.sha, commit.order);
  }
  return orders;
}

function insertCommits(commits: LoggedCommit[], added: LoggedCommit[]): LoggedCommit[] {
  const firstOrder = added[0]?.order ?? Infinity;
  const untouched = commits.findLastIndex(({ order }) => order < firstOrder) + 1;
  // With wrong clocks, git may list a commit as gained that the earlier HEAD reached too.
  const rest = new Map([...commits.slice(untouched), ...added].map((commit) => [commit.sha, commit]));
  return commits.slice(0, untouched).concat([...rest.values()].sort(byOrder));
}
