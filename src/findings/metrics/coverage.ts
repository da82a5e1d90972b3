// The line coverage of each measured source file below 100%, graded on what is uncovered.
import type { IndexedFile } from '../../indexer/snapshot.ts';
import { counted } from '../../system/wording.ts';
import { ladderGrader } from '../ladder.ts';
import { type Context, type Measurement, type Metric, twoDecimals } from '../metric.ts';

export const coverage: Metric = {
  name: 'coverage_pct',
  title: 'Lines that no test runs',
  family: 'test',
  fromReports: true,
  measure: (context) => measureAll(context).filter(({ value }) => value < 100),
  grader(context) {
    const grade = ladderGrader(context, 'coverage_pct', { p50: 30, p75: 50, p90: 70, p95: 85 });
    return ({ file, value }) => grade(file, twoDecimals(100 - value));
  },
  samples: (context) => measureAll(context).map(({ file, value }) => ({ file, value: twoDecimals(100 - value) })),
  summary({ file, value }) {
    const { lines_found = 0, lines_hit = 0 } = file.coverage ?? {};
    return `${value}% covered: no test runs ${lines_found - lines_hit} of ${counted(lines_found, 'line')}`;
  },
  fixHint: 'Add tests for the lines that none runs. `heal targets` names the functions, and `heal tests` writes them.',
};

/** Undefined for anything but a source file with measured lines. */
export function coveragePercent({ role, coverage: totals }: IndexedFile): number | undefined {
  if (role !== 'source' || !totals || totals.lines_found === 0) return undefined;
  return twoDecimals((100 * totals.lines_hit) / totals.lines_found);
}

function measureAll({ snapshot }: Context): Measurement[] {
  const measurements: Measurement[] = [];
  snapshot.files.forEach((file) => {
    const value = coveragePercent(file);
    if (value !== undefined) measurements.push({ file, value });
  });
  return measurements;
}
