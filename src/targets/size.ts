import { calledNames } from '../languages/lexical.ts';
import type { FunctionOutline } from '../languages/outline.ts';
import { ownersOf } from './own-lines.ts';

/** Of a function's own lines, without those of the named functions inside it. */
export interface Size {
  lines: number;
  ccn: number;
  /** How many different names stand before an opening bracket. */
  calls: number;
}

/** `source` is the file's lines. */
export function withSizes(functions: readonly FunctionOutline[], source: string[]): (FunctionOutline & Size)[] {
  const owners = ownersOf(functions);
  return functions.map((fn) => {
    const own = source.slice(fn.start - 1, fn.end).filter((_, offset) => owners[fn.start + offset] === fn);
    const calls = Math.min(calledNames(own).size, largestSize(fn).calls);
    return { ...fn, lines: Math.max(1, own.length), calls };
  });
}

/** What is known without the text. Calls are counted up to a limit, so that minified code does not lead. */
export function largestSize({ start, end, ccn }: FunctionOutline): Size {
  const lines = end - start + 1;
  return { lines, ccn, calls: 2 * lines + 2 };
}
