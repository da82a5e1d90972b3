import { STACK_FRAMES } from '../languages/lexical.ts';
import type { BrokenRun } from '../store/last-run.ts';
import { counted } from '../system/wording.ts';

/** All of the runner's own words, on one line. */
export function causeInOneLine(cause: string): string {
  return (cause.replace(STACK_FRAMES, '').trim() || cause).replace(/\s+/g, ' ');
}

/** A mend says more than the runner's words. */
export function causeOrMend({ cause, mend }: BrokenRun): string {
  return mend ?? `The runner said: ${causeInOneLine(cause)}`;
}

export function describeBrokenRun(run: BrokenRun): string {
  const { problem, files } = run;
  const effect = files > 0 ? `, so it did not measure ${counted(files, 'file')}` : '';
  return `The last \`heal coverage\` was broken: ${problem}${effect}. ${causeOrMend(run)}`;
}
