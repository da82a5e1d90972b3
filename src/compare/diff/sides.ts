// What became of each file's coverage between the base and today.
import type { FilePatch } from '../../history/functions/patches.ts';
import { carryForward } from '../../history/functions/ranges.ts';
import { type Snapshot, isStale } from '../../indexer/snapshot.ts';
import type { Departure } from './document.ts';

export interface Sides {
  base: Snapshot;
  today: Snapshot;
  /** By today's path. */
  patches: Map<string, FilePatch>;
}

/** For the files that both sides measured as they were. */
export async function lostLinesOf({ base, today, patches }: Sides): Promise<Map<string, number[]>> {
  const lost = new Map<string, number[]>();
  for (const file of today.files.filter((one) => one.role === 'source' && one.coverage && !isStale(one))) {
    const earlier = base.fileAt(file.path);
    if (!earlier?.coverage || isStale(earlier)) continue;
    const hunks = patches.get(file.path)?.hunks ?? [];
    const isKept = (line: number): boolean => !hunks.some(({ oldStart, oldEnd }) => oldStart <= line && line < oldEnd);
    const ranBefore = (await base.coverageOf(file.path))?.hitLines.filter(isKept) ?? [];
    const carried = new Set(ranBefore.map((line) => carryForward(hunks, line)));
    lost.set(file.path, (await today.coverageOf(file.path))?.missedLines.filter((line) => carried.has(line)) ?? []);
  }
  return lost;
}

export function departuresOf({ base, today }: Sides): Departure[] {
  return base.files.flatMap(({ path: file, role, coverage }): Departure[] => {
    if (role !== 'source' || !coverage?.lines_found) return [];
    const now = today.fileAt(file);
    const lines = coverage.lines_found - (now?.role === 'source' ? (now.coverage?.lines_found ?? 0) : 0);
    if (lines <= 0) return [];
    if (!now) return [{ file, reason: 'deleted', lines }];
    return [{ file, reason: lines === coverage.lines_found && now.hasCode ? 'unmeasured' : 'shrunk', lines }];
  });
}
