import { STACK_FRAMES } from '../languages/lexical.ts';
import type { BrokenRun } from '../store/last-run.ts';
import { counted } from '../system/wording.ts';

/** All of the runner's own words, on one line. */
export function causeInOneLine(cause: string): string {
  return (cause.replace(STACK_FRAMES, '').trim() || cause).replace(/\s+/g, ' ');
}

export function describeBrokenRun({ problem, cause, files }: BrokenRun): string {
  const effect = files > 0 ? `, so it did not measure ${counted(files, 'file')}` : '';
  return `The last \`heal coverage\` was broken: ${problem}${effect}. The runner said: ${causeInOneLine(cause)}`;
}
