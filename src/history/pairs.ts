// In: each file's commits. Out: how often two files changed in one commit.
import type { LoggedCommit } from './commit-log.ts';
import type { FollowedHistory } from './follow.ts';

/** A larger commit is a sweep, which says nothing about any two of its files. */
const MOST_FILES_IN_A_PAIRING_COMMIT = 50;

export interface Pair {
  a: string;
  b: string;
  count: number;
}

export function makesPairs({ changed, renames = [] }: LoggedCommit): boolean {
  if (changed.length > MOST_FILES_IN_A_PAIRING_COMMIT) return false;
  return changed.length + renames.filter(([, to]) => !changed.includes(to)).length <= MOST_FILES_IN_A_PAIRING_COMMIT;
}

/** The pairs among `paths` that share at least `least` commits, in the order of `paths`. */
export function pairsAmong(paths: string[], { commits, byPath }: FollowedHistory, least: number): Pair[] {
  const members = commits.map((commit): number[] | undefined => (makesPairs(commit) ? [] : undefined));
  const busy = paths.filter((path) => (byPath.get(path)?.length ?? 0) >= least);
  busy.forEach((path, file) => byPath.get(path)?.forEach((position) => members[position]?.push(file)));
  return busy.flatMap((a, file) => {
    const counts = new Map<number, number>();
    for (const position of byPath.get(a) ?? []) {
      for (const other of members[position] ?? []) if (other > file) counts.set(other, (counts.get(other) ?? 0) + 1);
    }
    const frequent: [number, number][] = [];
    counts.forEach((count, other) => count >= least && frequent.push([other, count]));
    return frequent.sort(([x], [y]) => x - y).map(([other, count]) => ({ a, b: busy[other] ?? '', count }));
  });
}
