// A line belongs to the innermost named function around it.
import type { Hunk } from '../history/functions/patches.ts';
import type { FunctionOutline } from '../languages/outline.ts';

/** By line number. `functions` are in the outline's order, an outer one first. */
export type Owners = (FunctionOutline | undefined)[];

export function ownersOf(functions: readonly FunctionOutline[]): Owners {
  const owners: Owners = new Array<undefined>(functions.reduce((last, { end }) => Math.max(last, end), 0) + 1);
  for (const fn of functions) owners.fill(fn, fn.start, fn.end + 1);
  return owners;
}

/** The functions on a patch's new side whose own lines it changed. Removed lines count for the one that held them. */
export function changedBy(hunks: Hunk[], functions: readonly FunctionOutline[]): Set<FunctionOutline> {
  const owners = ownersOf(functions);
  const changed = hunks.flatMap(({ newStart, newEnd }) =>
    newEnd > newStart
      ? owners.slice(newStart, newEnd)
      : functions.findLast(({ start, end }) => start < newStart && newStart <= end),
  );
  return new Set(changed.filter((fn) => fn !== undefined));
}
