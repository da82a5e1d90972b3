import { sumBy } from '../system/collections.ts';

/** One file's coverage, merged over every record in every report. Plain data, so that it can be cached. */
export interface FileCoverage {
  /** Line numbers, ascending and distinct. No line is in both lists. */
  hitLines: number[];
  missedLines: number[];
  /** One entry for each line that has branches, ascending. */
  branches: LineBranches[];
}

export interface LineBranches {
  line: number;
  found: number;
  hit: number;
}

export interface CoverageTotals {
  lines_found: number;
  lines_hit: number;
  branches_found: number;
  branches_hit: number;
}

export function totalsOf({ hitLines, missedLines, branches }: FileCoverage): CoverageTotals {
  return {
    lines_found: hitLines.length + missedLines.length,
    lines_hit: hitLines.length,
    branches_found: sumBy(branches, ({ found }) => found),
    branches_hit: sumBy(branches, ({ hit }) => hit),
  };
}

export function sumOfTotals(parts: readonly CoverageTotals[]): CoverageTotals {
  const sum = (key: keyof CoverageTotals): number => sumBy(parts, (part) => part[key]);
  return {
    lines_found: sum('lines_found'),
    lines_hit: sum('lines_hit'),
    branches_found: sum('branches_found'),
    branches_hit: sum('branches_hit'),
  };
}
