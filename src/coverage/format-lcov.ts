import { compareText } from '../system/paths.ts';
import { type FileCoverage, totalsOf } from './file-coverage.ts';

/** Tells the reader that these branch numbers are made up from counts, and match those of no other report. */
export const MERGED_TEST_NAME = 'heal_merged';

/** One LCOV report that reads back to the same lines and branches. */
export function formatLcov(files: ReadonlyMap<string, FileCoverage>): string {
  return [...files]
    .sort(([a], [b]) => compareText(a, b))
    .map(([file, coverage]) => formatRecord(file, coverage))
    .join('');
}

function formatRecord(file: string, coverage: FileCoverage): string {
  const totals = totalsOf(coverage);
  const hitLines = new Set(coverage.hitLines);
  const lines = [...coverage.hitLines, ...coverage.missedLines].sort((a, b) => a - b);
  return [
    `TN:${MERGED_TEST_NAME}`,
    // LCOV has no way to quote a path, but a URL has.
    `SF:${/[\r\n]|^\s|\s$/.test(file) ? `heal:///./${encodeURIComponent(file)}` : file}`,
    ...lines.map((line) => `DA:${line},${Number(hitLines.has(line))}`),
    `LF:${totals.lines_found}`,
    `LH:${totals.lines_hit}`,
    ...coverage.branches.flatMap(({ line, found, hit }) =>
      Array.from({ length: found }, (_, branch) => `BRDA:${line},0,${branch},${Number(branch < hit)}`),
    ),
    `BRF:${totals.branches_found}`,
    `BRH:${totals.branches_hit}`,
    'end_of_record\n',
  ].join('\n');
}
