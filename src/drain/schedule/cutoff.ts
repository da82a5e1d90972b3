// Under `--time-budget`, writing and proving end early enough for the last check, without which nothing lands.
import { setMaxListeners } from 'node:events';
import type { TimeBudget } from '../../system/time-budget.ts';

export interface Cutoff {
  signal: AbortSignal | undefined;
  /** There are tests to lose now, so the check gets time to spare. */
  protect(): void;
}

const SUITE_SLOWDOWN = 1.5;
/** Nothing has timed the project's linters and type checker yet. */
const TOOLS = { share: 0.25, mostMs: 120_000 };

/** `suiteMs` is how long the suites took, and `copyMs` a new copy. At most half of what is left is held back. */
export function cutoffFor(budget: TimeBudget, suiteMs: number, copyMs: number): Cutoff {
  if (!budget.signal) return { signal: undefined, protect: () => undefined };
  const controller = new AbortController();
  const most = budget.leftMs() / 2;
  const holdBack = (ms: number): void => {
    const due = budget.leaving(Math.min(ms, most));
    if (due?.aborted) controller.abort();
    else due?.addEventListener('abort', () => controller.abort());
  };
  const least = suiteMs * SUITE_SLOWDOWN + copyMs;
  holdBack(least);
  // Every program of every job listens.
  setMaxListeners(0, controller.signal);
  return {
    signal: controller.signal,
    protect: () => holdBack(least + Math.min(budget.totalMs * TOOLS.share, TOOLS.mostMs)),
  };
}
