// What no test runs in a file, by the line numbers that the file has now.
import type { FileCoverage } from '../coverage/file-coverage.ts';
import { type Hunk, readPatches } from '../history/functions/patches.ts';
import { carryForward } from '../history/functions/ranges.ts';
import { type IndexedFile, type QuickSnapshot, isStale } from '../indexer/snapshot.ts';
import type { FunctionOutline } from '../languages/outline.ts';
import { languageOf } from '../languages/table.ts';
import type { ForeignCode } from '../languages/traits/find-traits.ts';
import { memoize } from '../system/collections.ts';
import { undefinedOnHealError } from '../system/errors.ts';
import type { Owners } from './own-lines.ts';
import type { Gap } from './target.ts';

/** Code among the scripts, examples or benchmarks. The index does not read it, but a report may measure it. */
export function isTooling({ role, path, coverage, limit }: IndexedFile): boolean {
  return role === 'other' && coverage !== null && limit === undefined && languageOf(path) !== undefined;
}

export function hasGap(file: IndexedFile): boolean {
  const { role, coverage } = file;
  if (!coverage || (role !== 'source' && !isTooling(file))) return false;
  return coverage.lines_hit < coverage.lines_found || coverage.branches_hit < coverage.branches_found;
}

export const UNMEASURED: FileCoverage = { hitLines: [], missedLines: [], branches: [] };

/** Undefined when the file is stale and git does not hold the content that was measured. */
export async function placedCoverage(
  root: string,
  snapshot: QuickSnapshot,
  file: IndexedFile,
  knownEdit?: Hunk[],
): Promise<FileCoverage | undefined> {
  const editing = knownEdit ?? (isStale(file) ? editSinceMeasured(root, file) : []);
  const { hitLines, missedLines, branches } = (await snapshot.coverageOf(file.path)) ?? UNMEASURED;
  const hunks = await editing;
  if (!hunks) return undefined;
  const carry = (line: number): number[] => [carryForward(hunks, line) ?? []].flat();
  if (hunks.length === 0) return { hitLines, missedLines, branches };
  return {
    hitLines: hitLines.flatMap(carry),
    missedLines: missedLines.flatMap(carry),
    branches: branches.flatMap((branch) => carry(branch.line).map((line) => ({ ...branch, line }))),
  };
}

async function editSinceMeasured(root: string, { path, measuredContentId }: IndexedFile): Promise<Hunk[] | undefined> {
  if (!measuredContentId) return undefined;
  const patches = await readPatches(root, ['diff', measuredContentId], [path]).catch(undefinedOnHealError);
  return patches && (patches[0]?.hunks ?? []);
}

/** Each function's own part of a file's coverage. */
export function coverageByFunction(coverage: FileCoverage, owners: Owners): (fn: FunctionOutline) => FileCoverage {
  const partOf = memoize<FunctionOutline | undefined, FileCoverage>(() => ({
    hitLines: [],
    missedLines: [],
    branches: [],
  }));
  for (const line of coverage.hitLines) partOf(owners[line]).hitLines.push(line);
  for (const line of coverage.missedLines) partOf(owners[line]).missedLines.push(line);
  for (const branch of coverage.branches) partOf(owners[branch.line]).branches.push(branch);
  return partOf;
}

/** Undefined when none of its lines is measured. The line that declares a function runs when its file is loaded. */
export function measuredBody(
  { hitLines, missedLines }: FileCoverage,
  { start, end }: Pick<FunctionOutline, 'start' | 'end'>,
): 'ran' | 'never ran' | undefined {
  const isInside = (line: number): boolean => (start < line || start === end) && start <= line && line <= end;
  if (hitLines.some(isInside)) return 'ran';
  return missedLines.some(isInside) ? 'never ran' : undefined;
}

/** Leaves out what no test could reach on this platform. */
export function withoutForeign(
  { hitLines, missedLines, branches }: FileCoverage,
  foreign: ForeignCode[],
): FileCoverage {
  const isNative = (line: number): boolean => !foreign.some(({ start, end }) => start <= line && line <= end);
  return {
    hitLines: hitLines.filter(isNative),
    missedLines: missedLines.filter(isNative),
    branches: branches.filter(({ line }) => isNative(line) && !foreign.some(({ choice }) => choice === line)),
  };
}

export function untakenLines({ branches }: FileCoverage): number[] {
  return branches.filter(({ found, hit }) => hit < found).map(({ line }) => line);
}

export function gapsIn(coverage: FileCoverage): Gap[] {
  return [
    ...coverage.missedLines.map((line): Gap => ({ kind: 'line', line })),
    ...untakenLines(coverage).map((line): Gap => ({ kind: 'branch', line })),
  ];
}

/** Lines that never ran or have an untaken branch, ascending. */
export function gapLines(coverage: FileCoverage): number[] {
  return [...new Set([...coverage.missedLines, ...untakenLines(coverage)])].sort((a, b) => a - b);
}

/** From 0 to 1. A line that ran with a branch untaken is half a gap. */
export function gapShare(coverage: FileCoverage): number {
  const { hitLines, missedLines } = coverage;
  const gaps = (gapLines(coverage).length + missedLines.length) / 2;
  return Math.min(1, gaps / Math.max(1, hitLines.length + missedLines.length));
}
