// The joint commits of a source with its test or doc. That is healthy, so it is always ok.
import type { Snapshot } from '../../indexer/snapshot.ts';
import { frequentPairs, liftTest } from '../frequent-pairs.ts';
import type { Context, Measurement, Metric } from '../metric.ts';

export const expectedCoupling: Metric<Snapshot> = {
  name: 'change_coupling.expected',
  title: 'A source that changes with its test or doc',
  family: 'code',
  measure,
  summary: ({ symbol, value }) => `changed with ${symbol} in ${value} commits, as it should`,
  fixHint: 'Nothing to do.',
};

function measure(context: Context<Snapshot>): Measurement[] {
  const { snapshot } = context;
  const hasLift = liftTest(context);
  return frequentPairs(context).flatMap((pair) => {
    const both = [snapshot.fileAt(pair.a), snapshot.fileAt(pair.b)];
    const file = both.find((one) => one?.role === 'source');
    const partner = both.find((one) => one?.role === 'test' || one?.role === 'doc');
    if (!file || !partner) return [];
    // A test may belong to a source by structure; otherwise only their history can show it.
    const belongs = partner.role === 'doc' || hasLift(pair) || snapshot.testsOf(file.path).includes(partner.path);
    return belongs ? [{ file, value: pair.count, symbol: partner.path, partners: [partner.path] }] : [];
  });
}
