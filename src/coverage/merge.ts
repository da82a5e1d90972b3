import { compareText } from '../system/paths.ts';
import { countByLine } from './branch-keys.ts';
import type { FileCoverage, LineBranches } from './file-coverage.ts';
import { unpack } from './packing.ts';
import type { FileRecord } from './report.ts';
import { type Tally, uniteTallies, without } from './tally.ts';

/**
 * A line is hit if any part hits it. These branches are only counts, so a line gets the largest of each: too few
 * when two parts took different branches. Reading the reports in one `readReports` call has no such loss.
 */
export function mergeCoverage(parts: readonly FileCoverage[]): FileCoverage {
  const { hit, missed } = parts
    .map(({ hitLines, missedLines }) => ({ hit: hitLines, missed: missedLines }))
    .reduce(uniteTallies, { hit: [], missed: [] });
  return { hitLines: hit, missedLines: missed, branches: largestByLine(parts.flatMap(({ branches }) => branches)) };
}

/** One file's coverage from all that the reports say of it, which is at least one record. */
export function mergeRecords(records: readonly FileRecord[]): FileCoverage {
  const { hit, missed } = records.map(({ lines }) => unpack(lines)).reduce(uniteTallies);
  return { hitLines: hit, missedLines: missed, branches: mergeBranches(records) };
}

/**
 * Formats name one branch differently, so adding them up would count it twice. The naming that knows the most branches
 * says which there are, and the others can only show that more of those were taken.
 */
function mergeBranches(records: readonly FileRecord[]): LineBranches[] {
  const byNaming = new Map<string, Tally>();
  for (const { naming, branches } of records) {
    const earlier = byNaming.get(naming);
    byNaming.set(naming, earlier ? uniteTallies(earlier, unpack(branches)) : unpack(branches));
  }
  const [widest, ...others] = [...byNaming]
    .sort(([a, first], [b, second]) => sizeOf(second) - sizeOf(first) || compareText(b, a))
    .map(([, tally]) => tally) as [Tally, ...Tally[]];
  if (others.length === 0) return countByLine(widest);

  const lines = countByLine(others.filter((other) => namesOnly(widest, other)).reduce(uniteTallies, widest));
  const foundOn = new Map(lines.map(({ line, found }) => [line, found]));
  const comparable = others.flatMap(countByLine).filter(({ line, found }) => found === foundOn.get(line));
  return largestByLine([...lines, ...comparable]);
}

/** Whether `other` has no branch that `known` lacks, as with Istanbul's JSON beside its LCOV. */
function namesOnly(known: Tally, other: Tally): boolean {
  return [other.hit, other.missed].every((keys) => without(without(keys, known.hit), known.missed).length === 0);
}

function sizeOf({ hit, missed }: Tally): number {
  return hit.length + missed.length;
}

function largestByLine(entries: LineBranches[]): LineBranches[] {
  const byLine = new Map<number, LineBranches>();
  for (const { line, found, hit } of entries) {
    const earlier = byLine.get(line) ?? { found, hit };
    byLine.set(line, { line, found: Math.max(found, earlier.found), hit: Math.max(hit, earlier.hit) });
  }
  return [...byLine.values()].sort((a, b) => a.line - b.line);
}
