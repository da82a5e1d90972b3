import type { BrokenRun } from '../store/last-run.ts';
import { counted } from '../system/wording.ts';

/** Stack frames, with Python's line of source, and excerpts of code. */
const FRAMES = /^\s*(at \S.*|File ".*", line \d+.*(\n {4,}\S.*)*|Traceback \(most.*|>?\s*\d*\s\|.*|[\s^~]*)$/gm;

/** All of the runner's own words, on one line. */
export function causeInOneLine(cause: string): string {
  return (cause.replace(FRAMES, '').trim() || cause).replace(/\s+/g, ' ');
}

export function describeBrokenRun({ problem, cause, files }: BrokenRun): string {
  const effect = files > 0 ? `, so it did not measure ${counted(files, 'file')}` : '';
  return `The last \`heal coverage\` was broken: ${problem}${effect}. The runner said: ${causeInOneLine(cause)}`;
}
