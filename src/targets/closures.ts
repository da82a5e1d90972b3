// A test reaches a closure only through the function around it, so the two are one target.
import type { FunctionOutline } from '../languages/outline.ts';

/** A longer function is a module in all but name, and its parts are tested one by one. */
const MOST_LINES = 200;

/** Each closure's lines and paths go to the function around it, unless the user `named` the closure. */
export function withoutClosures(
  functions: readonly FunctionOutline[],
  named: string[] = [],
): readonly FunctionOutline[] {
  if (!functions.some(({ closure }) => closure)) return functions;
  const kept: FunctionOutline[] = [];
  const open: FunctionOutline[] = [];
  for (const fn of functions) {
    while ((open.at(-1)?.end ?? Infinity) < fn.end) open.pop();
    const outer = open.at(-1);
    if (fn.closure && outer && outer.end - outer.start < MOST_LINES && !named.includes(fn.symbol)) {
      outer.ccn += fn.ccn - 1;
    } else {
      const own = { ...fn };
      kept.push(own);
      open.push(own);
    }
  }
  return kept;
}
