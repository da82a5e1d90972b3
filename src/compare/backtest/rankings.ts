// The rankings that are compared, and the share of later fixes that each puts within a budget.
import { groupBy, sumBy } from '../../system/collections.ts';
import type { StandingFile } from './standing.ts';

export const RANKINGS = ['risk', 'commits', 'fixes', 'largest_first', 'smallest_first'] as const;
export type RankingName = (typeof RANKINGS)[number];

/** Shares of later fixes, from 0 to 1. */
export interface Caught {
  in_20pct_of_lines: number;
  in_10pct_of_files: number;
}

export interface Item {
  /** The highest goes first. */
  priority: number;
  cost: number;
  fixes: number;
}

/** `weights` is what each function drew of the later fixes, by its target name. */
export function judge(files: StandingFile[], weights: Map<string, number>): Record<RankingName, Caught> {
  const rated = files.map((file) => {
    const functions = file.functions.map(({ name, lines, risk }) => ({
      risk,
      cost: lines,
      fixes: weights.get(name) ?? 0,
    }));
    const [risk, cost, fixes] = [total(functions, 'risk'), total(functions, 'cost'), total(functions, 'fixes')];
    return {
      functions,
      cost,
      fixes,
      priorities: { risk, commits: file.commits, fixes: file.fixes, largest_first: cost, smallest_first: -cost },
    };
  });
  const byRiskPerLine = rated.flatMap(({ functions }) =>
    functions.map((fn) => ({ ...fn, priority: fn.risk / fn.cost })),
  );
  return perRanking((name) => {
    const items = rated.map(({ priorities, cost, fixes }) => ({ priority: priorities[name], cost, fixes }));
    return {
      in_20pct_of_lines: caughtWithin(0.2, name === 'risk' ? byRiskPerLine : items),
      in_10pct_of_files: caughtWithin(
        0.1,
        items.map((item) => ({ ...item, cost: 1 })),
      ),
    };
  });
}

export function perRanking<Value>(valueOf: (name: RankingName) => Value): Record<RankingName, Value> {
  return Object.fromEntries(RANKINGS.map((name) => [name, valueOf(name)])) as Record<RankingName, Value>;
}

/** Items of equal priority go together, so that no ranking gains by the order of paths. What straddles counts in part. */
export function caughtWithin(share: number, items: Item[]): number {
  let budget = share * total(items, 'cost');
  let caught = 0;
  const ranked = items.toSorted((a, b) => b.priority - a.priority);
  for (const tied of groupBy(ranked, ({ priority }) => String(priority)).values()) {
    const cost = total(tied, 'cost');
    caught += total(tied, 'fixes') * Math.min(1, budget / cost);
    if ((budget -= cost) <= 0) break;
  }
  return caught / total(items, 'fixes');
}

function total<Key extends string>(items: Record<Key, number>[], key: Key): number {
  return sumBy(items, (item) => item[key]);
}
