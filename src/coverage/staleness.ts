import type { FileCoverage } from './file-coverage.ts';

export interface FirstSight {
  /** Zero when the file's lines were not counted. */
  lineCount: number;
  coverage: FileCoverage | undefined;
  /** Modified after the report was. */
  newerOnDisk: boolean;
  /** Has a commit after the report's time, or uncommitted changes. */
  newerInGit: boolean;
}

/**
 * Whether a file had already changed when heal first saw its report. From then on its content alone decides.
 * Modification times are not enough by themselves: a checkout in CI renews them all.
 */
export function isStaleAtFirstSight({ lineCount, coverage, newerOnDisk, newerInGit }: FirstSight): boolean {
  const lastLine = Math.max(coverage?.hitLines.at(-1) ?? 0, coverage?.missedLines.at(-1) ?? 0);
  return (lineCount > 0 && lastLine > lineCount) || (newerOnDisk && newerInGit);
}
