// A test reaches a closure only through the function around it, so the two are one target.
import type { FunctionOutline } from '../languages/outline.ts';

/** A longer function is a module in all but name, and its parts are tested one by one. */
const MOST_LINES = 200;

export interface Folding {
  /** Without the closures. */
  functions: readonly FunctionOutline[];
  /** With them. */
  parts: readonly FunctionOutline[];
  /** Takes a number for each part, and gives each function's sum. */
  totalsOf(values: number[]): number[];
}

/** A closure that the user `named` stays by itself. */
export function foldClosures(parts: readonly FunctionOutline[], named: string[] = []): Folding {
  if (!parts.some(({ closure }) => closure)) return { functions: parts, parts, totalsOf: (values) => values };
  const functions: FunctionOutline[] = [];
  const open: number[] = [];
  const hosts = parts.map((part) => {
    const innermost = (): FunctionOutline | undefined => functions[open.at(-1) ?? -1];
    while ((innermost()?.end ?? Infinity) < part.end) open.pop();
    const outer = innermost();
    const belongs = part.closure && outer && outer.end - outer.start < MOST_LINES && !named.includes(part.symbol);
    if (!belongs) open.push(functions.push(part) - 1);
    return open.at(-1) as number;
  });
  return {
    functions,
    parts,
    totalsOf(values) {
      const totals = functions.map(() => 0);
      hosts.forEach((host, at) => (totals[host] = (totals[host] ?? 0) + (values[at] ?? 0)));
      return totals;
    },
  };
}
