import type { CoverageTotals } from '../coverage/file-coverage.ts';
import type { Pair } from '../history/pairs.ts';
import type { Provenance } from '../indexer/provenance.ts';
import type { Role } from '../languages/roles.ts';
import type { UnmeasuredConditions } from '../store/conditions.ts';
import { compareText } from '../system/paths.ts';
import { type ConditionTotals, unmeasuredRows } from './conditions.ts';
import { joinBlocks } from './layout.ts';
import { caveats } from './provenance.ts';
import { headedRows } from './table.ts';
import { type Palette, printable } from './terminal.ts';

export interface FileTotals extends CoverageTotals, Partial<ConditionTotals> {}

export interface FileMeasures {
  path: string;
  /** Null for a file that is in no programming language. */
  language: string | null;
  role: Role;
  commits: number;
  /** The total over its functions. */
  ccn: number;
  /** Null when no report has a record of it. It has conditions where `heal coverage --conditions` measured this text. */
  coverage: FileTotals | null;
  /** Null unless it is a parsed test file, or a source file that holds tests. */
  tests: { total: number; skipped: number } | null;
}

/**
 * What `heal metrics --json` prints.
 * @document metrics
 */
export interface MetricsDocument extends Provenance {
  version: 1;
  files: FileMeasures[];
  pairs: Pair[];
  /** What `heal coverage --conditions` could not measure, if there is any. */
  unmeasured_conditions?: UnmeasuredConditions[];
}

export function renderMetrics(document: MetricsDocument, palette: Palette, leastPairCount: number): string {
  const files = document.files
    .filter(({ role, language }) => language !== null && (role === 'source' || role === 'test'))
    .sort((a, b) => b.commits - a.commits || compareText(a.path, b.path));
  const pairs = document.pairs.filter(({ count }) => count >= leastPairCount).sort((x, y) => y.count - x.count);
  const table = (heading: string[], rows: string[][], numbers: number): string[] =>
    rows.length > 0 ? headedRows(heading, rows, (at) => at < numbers, palette.bold) : [];
  const hasConditions = files.some(({ coverage }) => coverage?.conditions_found !== undefined);
  const numbers = [
    'Commits',
    'Lines hit',
    'Branches hit',
    ...(hasConditions ? ['Conditions hit'] : []),
    'Complexity',
    'Tests skipped',
  ];
  const blocks = [
    table(
      [...numbers, 'File'],
      files.map((file) => fileRow(file, hasConditions)),
      numbers.length,
    ),
    table(
      ['Together', 'Files'],
      pairs.map(({ a, b, count }) => [`${count}`, printable(`${a} + ${b}`)]),
      1,
    ),
    table(
      ['Not analysed in full'],
      document.limits.map(({ file, reason }) => [printable(`${file}: ${reason}`)]),
      0,
    ),
    table(
      ['Unmeasured'],
      document.coverage_observation.sources.length > 0
        ? document.coverage_observation.unmeasured_files.map((file) => [printable(file)])
        : [],
      0,
    ),
    table(
      ['Unmeasured conditions'],
      unmeasuredRows(document.unmeasured_conditions ?? []).map((row) => [printable(row.join(': '))]),
      0,
    ),
    table(
      ['In a report, but no tracked file'],
      document.coverage_observation.unmatched_paths.map((path) => [printable(path)]),
      0,
    ),
    caveats({ ...document, limits: [] }),
  ];
  return joinBlocks(blocks) || 'There is no source or test file.';
}

function fileRow({ path, commits, ccn, coverage, tests }: FileMeasures, hasConditions: boolean): string[] {
  const share = (part = 0, whole = 0): string => (whole > 0 ? `${part}/${whole}` : '-');
  return [
    `${commits}`,
    share(coverage?.lines_hit, coverage?.lines_found),
    share(coverage?.branches_hit, coverage?.branches_found),
    ...(hasConditions ? [share(coverage?.conditions_hit, coverage?.conditions_found)] : []),
    ccn > 0 ? `${ccn}` : '-',
    share(tests?.skipped, tests?.total),
    printable(path),
  ];
}
