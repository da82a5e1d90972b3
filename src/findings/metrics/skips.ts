// The skipped share of a file's tests, above 0%.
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
    return ({ file, value }) => grade(file, value);
  },
  samples: measure,
  summary: ({ file, value }) =>
    `${file.tests?.skipped} of ${counted(file.tests?.total ?? 0, 'test')} skipped (${value}%)`,
  fixHint: 'Turn the skipped tests back on, or delete those that no longer apply.',
};

function measure({ snapshot }: Context): Measurement[] {
  return snapshot.files
    .filter(({ tests }) => tests !== null && tests.skipped > 0)
    .map((file) => ({ file, value: twoDecimals((100 * (file.tests?.skipped ?? 0)) / (file.tests?.total ?? 1)) }));
}
