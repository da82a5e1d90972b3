// The five shades of a file. The steps are fixed, so a colour means the same in every repository.
import { share } from '../../../system/wording.ts';
import type { PageFile } from '../data.ts';
import { amount } from './parts.ts';

export interface Shading {
  name: string;
  meaning: string;
  /** Undefined for a file that is unmeasured. */
  valueOf(file: PageFile): number | undefined;
  /** Where the third, fourth and fifth shades begin. The first is for 0. */
  steps: number[];
  labels: string[];
}

function uncovered({ coverage }: PageFile): number | undefined {
  return coverage ? (100 * (coverage.lines_found - coverage.lines_hit)) / coverage.lines_found : undefined;
}

export const RISK: Shading = {
  name: 'Risk',
  meaning: 'risk: how much no test runs, times how often it changes',
  // The hotspot score with one more commit, so that untested code which lies still does not look safe.
  valueOf: (file) => (file.coverage ? (file.commits + 1) * (uncovered(file) ?? 0) : undefined),
  steps: [25, 100, 300],
  labels: ['Every line runs', 'Low', 'Moderate', 'High', 'Highest'],
};

export const COVERAGE: Shading = {
  name: 'Coverage',
  meaning: 'the share of lines that tests run',
  valueOf: uncovered,
  steps: [10, 25, 50],
  labels: ['100%', 'Over 90%', 'Over 75%', 'Over 50%', '50% or less'],
};

export const COMMITS: Shading = {
  name: 'Commits',
  meaning: 'recent commits',
  valueOf: ({ commits }) => commits,
  steps: [3, 6, 12],
  labels: ['No commits', '1–2', '3–5', '6–11', '12 or more'],
};

/** The class for one file, or for the mean of several by their lines. */
export function shadeOf({ valueOf, steps }: Shading, files: PageFile[]): string {
  let [sum, lines] = [0, 0];
  for (const file of files) {
    const value = valueOf(file);
    if (value === undefined) continue;
    sum += value * Math.max(1, file.lines);
    lines += Math.max(1, file.lines);
  }
  if (lines === 0) return 'unmeasured';
  return `shade-${sum === 0 ? 0 : 1 + steps.filter((step) => sum / lines >= step - 1e-9).length}`;
}

export function riskiestFirst(files: PageFile[]): PageFile[] {
  return files.toSorted((a, b) => (RISK.valueOf(b) ?? -1) - (RISK.valueOf(a) ?? -1));
}

/** All that a file's colour and marks say, in words. */
export function describeFile({ path, coverage, commits, lines, hotspot, stale }: PageFile): string[] {
  const covered = coverage ? `${share(coverage.lines_hit, coverage.lines_found)} covered` : 'Unmeasured';
  return [
    path,
    `${covered} · ${amount(commits, 'commit')} · ${amount(lines, 'line')}`,
    ...(hotspot ? ['Hotspot'] : []),
    ...(stale ? ['Stale: it changed after it was measured'] : []),
  ];
}
