// Moves line numbers from one side of a patch to the other.
import type { Hunk } from './patches.ts';

/** Lines are 1-based, and both ends belong to it. */
export interface LineRange {
  start: number;
  end: number;
}

/** Whether the patch changed a range of its new side. Removed lines count when they lay between two of its lines. */
export function isTouched(hunks: Hunk[], { start, end }: LineRange): boolean {
  return hunks.some(({ newStart, newEnd }) => newStart <= end && newEnd > start);
}

/** Where a range of the new side lay before, with all of any hunk that it overlaps. Undefined when it is wholly new. */
export function carryBack(hunks: Hunk[], range: LineRange): LineRange | undefined {
  let { start, end } = range;
  for (const { oldStart, oldEnd, newStart, newEnd } of hunks) {
    if (newStart > range.end) break;
    if (newStart <= range.start) start = newEnd > range.start ? oldStart : range.start + oldEnd - newEnd;
    end = newEnd > range.end ? oldEnd - 1 : range.end + oldEnd - newEnd;
  }
  return start <= end ? { start, end } : undefined;
}

/** Where a line of the old side lies now. Undefined when it is gone; lines that were edited in place are kept. */
export function carryForward(hunks: Hunk[], line: number): number | undefined {
  const hunk = hunks.findLast(({ oldStart }) => oldStart <= line);
  if (!hunk) return line;
  const inPlace = hunk.oldEnd - hunk.oldStart === hunk.newEnd - hunk.newStart;
  return line >= hunk.oldEnd || inPlace ? line + hunk.newEnd - hunk.oldEnd : undefined;
}
