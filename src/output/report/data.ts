// What the command hands to the page's script. Both sides import this, so it imports nothing of Node or the DOM.
import type { CoverageTotals } from '../../coverage/file-coverage.ts';
import type { Reason } from '../../targets/target.ts';

export interface PageData {
  name: string;
  /** Null before the first commit. The date is the commit's, so the page never depends on the clock. */
  head: { sha: string; date: string } | null;
  /** As it follows "in". */
  window: string;
  commits: number;
  /** Commands in them are in backticks. */
  caveats: string[];
  files: PageFile[];
  /** Best first. */
  targets: PageTarget[];
  /** Whether the repository may have more targets than these. */
  moreTargets: boolean;
  setAside: PageAside[];
  drifts: { file: string; commits: number; tests: string[] }[];
  skips: { file: string; skipped: number; total: number }[];
  /** How many tests the repository declares. */
  tests: number;
  /** Oldest first. */
  runs: PageRun[];
}

export interface PageFile {
  path: string;
  lines: number;
  commits: number;
  /** Null when it is unmeasured. */
  coverage: CoverageTotals | null;
  stale?: true;
  hotspot?: true;
  /** Why the whole file is set aside. */
  aside?: string;
  /** How many of the lines that never run lie in functions that are set aside. */
  linesAside?: number;
}

/** A function, or a whole file. */
export interface PageFunction {
  name: string;
  file: string;
  symbol: string | null;
  lines: [number, number];
}

export interface PageAside extends PageFunction {
  reason: string;
}

export interface PageTarget extends PageFunction {
  rank: number;
  label?: string;
  neverRun: number;
  partlyRun: number;
  /** Lines that run whole, and on which a fault goes unnoticed. */
  unnoticed: number;
  stale: boolean;
  why: Reason[];
  testFile: string;
  command: string;
  /** Long stretches with no gap are left out. Empty once the page has no more room for source. */
  source: PageLine[];
}

export type PageLine = [line: number, text: string, gap?: 'line' | 'branch' | 'unnoticed'];

export interface PageRun {
  kind: 'coverage' | 'drain';
  /** In UTC: `2024-03-01 14:05`. */
  time: string;
  summary: string;
  totals: CoverageTotals;
}
