// The commits that changed a source since any of its tests last changed.
// Pairs are found by structure: a test that lags is seldom a frequent partner of its source.
import { makesPairs } from '../../history/pairs.ts';
import type { History, Snapshot } from '../../indexer/snapshot.ts';
import { frequentPairs } from '../frequent-pairs.ts';
import type { Context, Measurement, Metric } from '../metric.ts';
import { percentilesOf } from '../percentiles.ts';

const LEAST_LAG = 2;
/** From here on, a pair drifts however often it once moved together. */
const LONG_LAG = 5;

export const drift: Metric<Snapshot> = {
  name: 'change_coupling.drift',
  title: 'A source that has moved on without its tests',
  family: 'test',
  measure,
  grader: () => () => 'medium',
  summary({ value, partners = [] }) {
    const tests = partners.length === 1 ? partners[0] : `any of its ${partners.length} test files`;
    return `changed in ${value} commits since ${tests} last did`;
  },
  fixHint: 'Check that the tests cover what changed since then.',
};

function measure(context: Context<Snapshot>): Measurement[] {
  const { config, snapshot } = context;
  const { history } = snapshot;
  const median =
    percentilesOf(frequentPairs(context).map(({ count }) => count))?.p50 ?? config.metrics.change_coupling.min_coupling;
  return snapshot.files.flatMap((file) => {
    // A Rust file that holds its own tests may have moved them in any of its commits.
    const own = file.role === 'source' && !file.tests ? (history.byPath.get(file.path) ?? []) : [];
    const tests = own.length >= LEAST_LAG ? snapshot.testsOf(file.path) : [];
    if (tests.length === 0) return [];
    const { lag, joint } = compare(own, tests, history);
    return lag >= LONG_LAG || (lag >= LEAST_LAG && joint < median) ? [{ file, value: lag, partners: tests }] : [];
  });
}

function compare(own: number[], tests: string[], { commits, byPath }: History): { lag: number; joint: number } {
  const theirs = tests.map((test) => byPath.get(test) ?? []);
  const lastMoved = theirs.reduce((last, positions) => Math.max(last, positions.at(-1) ?? -1), -1);
  const shared = own.filter((position) => theirs.some((positions) => positions.includes(position)));
  return {
    lag: own.filter((position) => position > lastMoved).length,
    joint: shared.flatMap((position) => commits[position] ?? []).filter(makesPairs).length,
  };
}
