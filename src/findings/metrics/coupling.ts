// The joint commits of two sources that change together more often than chance would have it.
import { frequentPairs, liftTest } from '../frequent-pairs.ts';
import type { Context, Measurement, Metric } from '../metric.ts';
import { calibrated, perWorkspace, percentilesOf, valuesIn } from '../percentiles.ts';

export const coupling: Metric = {
  name: 'change_coupling',
  title: 'Two sources that change together',
  family: 'code',
  measure,
  grader(context, measurements) {
    const p75Of = perWorkspace(context.config, (workspace) => {
      const percentiles =
        calibrated(context, 'change_coupling', workspace) ??
        percentilesOf(valuesIn(context.config, workspace, measurements));
      return percentiles?.p75 ?? Infinity;
    });
    return ({ file, value }) => (value >= p75Of(file) ? 'medium' : 'ok');
  },
  samples: measure,
  summary: ({ symbol, value }) => `changed with ${symbol} in ${value} commits`,
  fixHint: 'If one decision lives in both files, move it into one.',
};

function measure(context: Context): Measurement[] {
  const { snapshot } = context;
  const hasLift = liftTest(context);
  return frequentPairs(context).flatMap((pair) => {
    const file = snapshot.fileAt(pair.a);
    const coupled = file?.role === 'source' && snapshot.fileAt(pair.b)?.role === 'source' && hasLift(pair);
    return coupled ? [{ file, value: pair.count, symbol: pair.b, partners: [pair.b] }] : [];
  });
}
