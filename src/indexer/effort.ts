/** Decides how much work a run takes on, and tells the user while it lasts. */
export interface Effort {
  /** Called before a step with its rough cost. It may throw to give the run up. */
  expect(milliseconds: number): void;
  progress(text: string): void;
}

// Rough costs on an ordinary laptop. They only choose between doing a job now, on more threads, or in the background.
export const MS_PER_SOURCE_BYTE = 0.0004;
export const MS_PER_SOURCE_FILE = 0.3;
export const MS_PER_REPORT_BYTE = 0.00001;
export const MS_PER_FILE_TOLD_APART = 0.015;
export const MS_PER_MATCHED_FILE = 0.02;

/**
 * A cache entry of `size` items is rewritten only once it is this many changes behind. Until then, applying those
 * changes again on each run is cheaper than writing it.
 */
export function isWorthSaving(changes: number, size: number): boolean {
  return changes > Math.min(32, size / 300);
}
