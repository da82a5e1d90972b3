// Divides history into what was known at each cut and what came next.
import type { CommitLog, LoggedCommit } from '../../history/commit-log.ts';
import type { CommitNode } from '../../history/reader.ts';
import { DAY } from '../../system/wording.ts';

export const CUTS = 6;
export const PERIOD_DAYS = 180;

export interface Cut {
  time: number;
  /** The last commit of the main line by then, and all that it reaches, children before parents. */
  graph: CommitNode[];
  known: CommitLog;
  /** The commits of the next period, oldest first. */
  next: LoggedCommit[];
}

/** Newest first. A branch that was written before a cut and merged after it belongs to the future. */
export function cutsOf(log: CommitLog, graph: CommitNode[]): Cut[] {
  const nodes = new Map(graph.map((node) => [node.sha, node]));
  // A commit is no older than its parents, whatever its clock said; but a date beyond HEAD's says nothing of its children.
  const orders = new Map(log.commits.map(({ sha, time, order }) => [sha, order > log.headTime ? time : order]));
  const cuts: Cut[] = [];
  let tip = graph[0];
  let later: LoggedCommit[] = [];
  while (cuts.length < CUTS) {
    const time = log.headTime - (cuts.length + 1) * PERIOD_DAYS * DAY;
    while (tip && (orders.get(tip.sha) ?? tip.time) > time) tip = nodes.get(tip.parents[0] ?? '');
    if (!tip) break;
    const reached = new Set([tip.sha]);
    for (const { sha, parents } of graph) if (reached.has(sha)) parents.forEach((parent) => reached.add(parent));
    const beyond = new Set(later);
    later = log.commits.filter(({ sha }) => !reached.has(sha));
    cuts.push({
      time,
      graph: graph.filter(({ sha }) => reached.has(sha)),
      known: { ...log, head: tip.sha, headTime: tip.time, commits: log.commits.filter(({ sha }) => reached.has(sha)) },
      next: later.filter((commit) => !beyond.has(commit)),
    });
  }
  return cuts;
}
