// commits × (100 − coverage_pct): code that keeps changing without tests.
import { commitCount } from '../../indexer/snapshot.ts';
import { counted } from '../../system/wording.ts';
import { type Context, type Measurement, type Metric, twoDecimals } from '../metric.ts';
import { coveragePercent } from './coverage.ts';

export const testHotspot: Metric = {
  name: 'test_hotspot',
  title: 'Commits to untested code',
  family: 'test',
  fromReports: true,
  measure,
  samples: measure,
  summary: ({ file }, { snapshot }) =>
    `${counted(commitCount(snapshot, file), 'commit')} × ${twoDecimals(100 - (coveragePercent(file) ?? 100))}% uncovered`,
  fixHint: 'Test the files with the highest score first.',
};

function measure({ snapshot }: Context): Measurement[] {
  const measurements: Measurement[] = [];
  snapshot.files.forEach((file) => {
    const uncovered = 100 - (coveragePercent(file) ?? 100);
    const value = uncovered > 0 && file.aside === undefined ? twoDecimals(commitCount(snapshot, file) * uncovered) : 0;
    if (value > 0) measurements.push({ file, value });
  });
  return measurements;
}
