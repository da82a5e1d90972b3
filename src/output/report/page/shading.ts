// The five shades of a file. The steps are fixed, so a colour means the same in every repository.
import { share } from '../../../system/wording.ts';
import type { PageFile } from '../data.ts';
import { amount } from './parts.ts';

export interface Shading {
  name: string;
  meaning: string;
  /** Undefined for a file that is unmeasured, or that does not count. */
  valueOf(file: PageFile): number | undefined;
  /** Where the third, fourth and fifth shades begin. The first is for 0. */
  steps: number[];
  labels: string[];
}

function uncovered({ coverage }: PageFile): number | undefined {
  return coverage ? (100 * (coverage.lines_found - coverage.lines_hit)) / coverage.lines_found : undefined;
}

/** The hotspot score with one more commit, so that untested code which lies still does not look safe. */
function risk({ coverage, commits, aside, linesAside = 0 }: PageFile): number | undefined {
  if (!coverage || aside) return undefined;
  const missed = coverage.lines_found - coverage.lines_hit;
  // Only a file whose every line runs has no risk at all.
  return Math.max(Math.sign(missed), ((commits + 1) * 100 * (missed - linesAside)) / coverage.lines_found);
}

export const RISK: Shading = {
  name: 'Risk',
  meaning: 'risk: how much no test runs, times how often it changes',
  valueOf: risk,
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

/** The shade of one file, or of the mean of several by their lines. Undefined if none of them has a value. */
export function levelOf({ valueOf, steps }: Shading, files: PageFile[]): number | undefined {
  let [sum, lines] = [0, 0];
  for (const file of files) {
    const value = valueOf(file);
    if (value === undefined) continue;
    sum += value * Math.max(1, file.lines);
    lines += Math.max(1, file.lines);
  }
  if (lines === 0) return undefined;
  return sum === 0 ? 0 : 1 + steps.filter((step) => sum / lines >= step - 1e-9).length;
}

/** The class that colours them. */
export function shadeOf(shading: Shading, files: PageFile[]): string {
  const level = levelOf(shading, files);
  if (level !== undefined) return `shade-${level}`;
  return shading === RISK && files.every(({ aside }) => aside) ? 'aside' : 'unmeasured';
}

/** Their risk in words, unless it is unknown. */
export function riskOf(files: PageFile[]): string | undefined {
  if (files.every(({ aside }) => aside)) return 'Set aside';
  const level = levelOf(RISK, files);
  if (level === undefined) return undefined;
  return level === 0 ? 'No risk seen' : `${RISK.labels[level]} risk`;
}

/** A mean can hide these. */
export function highRiskIn(files: PageFile[]): PageFile[] {
  return riskiestFirst(files.filter((file) => (levelOf(RISK, [file]) ?? 0) >= RISK.labels.indexOf('High')));
}

export function riskiestFirst(files: PageFile[]): PageFile[] {
  return files.toSorted((a, b) => (RISK.valueOf(b) ?? -1) - (RISK.valueOf(a) ?? -1));
}

/** All that a file's colour and marks say, in words. */
export function describeFile(file: PageFile): string[] {
  const { path, coverage, commits, lines, hotspot, stale, aside } = file;
  const covered = coverage ? `${share(coverage.lines_hit, coverage.lines_found)} covered` : 'Unmeasured';
  return [
    path,
    `${covered} · ${amount(commits, 'commit')} · ${amount(lines, 'line')}`,
    ...[aside ? `Set aside. ${aside}` : (riskOf([file]) ?? [])].flat(),
    ...(hotspot ? ['Hotspot'] : []),
    ...(stale ? ['Stale: it changed after it was measured'] : []),
  ];
}
