import { expect, test } from 'vitest';
import { renderMeasured } from '../../src/output/coverage.ts';

const plain = { bold: String, yellow: String };

function summaryWithBroken(...paths) {
  const packages = paths.map((path) => ({
    path,
    runner: 'vitest',
    tests: {},
    totals: null,
    problem: { message: `No result in ${path}.\nA banner\nError: cannot find lit\n  at a frame`, hint: 'Fix it.' },
  }));
  const totals = { lines_hit: 1, lines_found: 2, branches_hit: 0, branches_found: 0 };
  return renderMeasured({ packages, totals, failures: [], files: [], untested_files: [] }, plain);
}

test("one broken package shows its runner's output, and several show only their causes", () => {
  expect(summaryWithBroken('web')).toContain('  at a frame\nFix it.');
  expect(summaryWithBroken('web', 'app')).toMatch(
    /web\.\n {2}Error: cannot find lit\nNo result in app\.\n {2}Error: cannot find lit\n.*`heal coverage web`/,
  );
});
