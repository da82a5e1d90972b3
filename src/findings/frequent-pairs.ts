import { type Pair, makesPairs, pairsAmong } from '../history/pairs.ts';
import type { QuickSnapshot } from '../indexer/snapshot.ts';
import type { Context } from './metric.ts';

/** Three metrics read the same pairs. */
const pairsBySnapshot = new WeakMap<QuickSnapshot, Pair[]>();

/** The pairs that share at least `least` commits. Generated files change along with everything, and are left out. */
export function pairsOf({ files, history }: QuickSnapshot, least: number): Pair[] {
  return pairsAmong(
    files.filter(({ role }) => role !== 'generated').map(({ path }) => path),
    history,
    least,
  );
}

/** The pairs that reach `min_coupling`. */
export function frequentPairs({ config, snapshot }: Context): Pair[] {
  const pairs = pairsBySnapshot.get(snapshot) ?? pairsOf(snapshot, config.metrics.change_coupling.min_coupling);
  pairsBySnapshot.set(snapshot, pairs);
  return pairs;
}

/** Whether a pair changes together `min_lift` times as often as two unrelated files this busy would. */
export function liftTest({ config, snapshot }: Context): (pair: Pair) => boolean {
  const { commits, byPath } = snapshot.history;
  const pairing = commits.map(makesPairs);
  const total = pairing.filter(Boolean).length;
  const own = (path: string): number => byPath.get(path)?.filter((position) => pairing[position]).length ?? 0;
  return ({ a, b, count }) => count * total >= config.metrics.change_coupling.min_lift * own(a) * own(b);
}
