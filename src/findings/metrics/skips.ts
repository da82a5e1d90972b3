// The skipped share of a file's tests, above 0%.
import type { IndexedFile } from '../../indexer/snapshot.ts';
import { counted } from '../../system/wording.ts';
import { ladderGrader } from '../ladder.ts';
import { type Context, type Measurement, type Metric, twoDecimals } from '../metric.ts';

export const skips: Metric = {
  name: 'skip_ratio',
  title: 'Skipped tests',
  family: 'test',
  measure,
  grader(context) {
    const grade = ladderGrader(context, 'skip_ratio', { p50: 0, p75: 1, p90: 5, p95: 10 });
    return ({ file }) => grade(file, hiddenShare(file, context));
  },
  samples: (context) =>
    measure(context)
      .map(({ file }) => ({ file, value: hiddenShare(file, context) }))
      .filter(({ value }) => value > 0),
  summary({ file, value }, context) {
    const { skipped = 0, total = 0, platform = 0 } = file.tests ?? {};
    const ran = unskippedIn(file, context);
    const excuses = [platform > 0 && `${platform} by platform`, ran > 0 && `${ran} ran in the last run`].filter(
      Boolean,
    );
    const counts = `${skipped} of ${counted(total, 'test')} skipped (${value}%)`;
    return excuses.length > 0 ? `${counts}: ${excuses.join(', ')}` : counts;
  },
  fixHint: 'Turn the skipped tests back on, or delete those that no longer apply.',
};

function measure({ snapshot }: Context): Measurement[] {
  return snapshot.files
    .filter(({ tests }) => tests !== null && tests.skipped > 0)
    .map((file) => ({ file, value: twoDecimals((100 * (file.tests?.skipped ?? 0)) / (file.tests?.total ?? 1)) }));
}

/** Only a skip that keeps a test from running where it could counts towards the severity. */
export function hiddenSkips(file: IndexedFile, context: Context): number {
  const { skipped = 0, platform = 0 } = file.tests ?? {};
  return skipped - platform - unskippedIn(file, context);
}

function hiddenShare(file: IndexedFile, context: Context): number {
  return twoDecimals((100 * hiddenSkips(file, context)) / (file.tests?.total ?? 1));
}

function unskippedIn({ path, tests }: IndexedFile, { snapshot: { lastRun } }: Context): number {
  const ran = new Set(tests?.conditional && lastRun.unskipped[path]);
  return tests?.conditional?.filter((key) => ran.has(key)).length ?? 0;
}
