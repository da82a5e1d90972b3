// Which values are spies and stubs.
import type { Effect } from './dialect.ts';
import { hand } from './functions.ts';
import type { Double, Run } from './run.ts';
import { chainOf, madeFrom, type Symbolic } from './values.ts';

export function makeDouble(run: Run, target: Symbolic, effect: Extract<Effect, { is: 'double' }>): Symbolic {
  const { gives, runs, throws, once } = effect;
  const until = once && mayRunCode(run.doubles.get(target.key)) ? run.moment : undefined;
  const since = run.doubles.has(target.key) || run.aside ? run.doubles.get(target.key)?.since : run.calls.length;
  run.doubles.set(target.key, { gives, runs, throws, until, since, isShared: run.aside, depth: run.stack.length });
  // The code can reach a replacement, and all that it gives.
  for (const { key } of runs ? madeFrom(runs) : []) run.handed.add(key);
  if (gives) hand(run, gives, { keeps: true });
  return target;
}

function mayRunCode(double: Double | undefined): boolean {
  return double !== undefined && (double.until !== undefined || !(double.gives ?? double.runs ?? double.throws));
}

/** A member of a stubbed module or object is a stub too. */
export function doubleOf(run: Run, value: Symbolic): Double | undefined {
  for (const link of chainOf(value)) {
    if (link.is === 'member' && run.dialect.isCallRecord?.(link, true)) return undefined;
    const double = asItIsNow(run, run.doubles.get(link.key));
    if (double || link.is === 'call') return link === value || double?.gives ? double : undefined;
  }
  return undefined;
}

function asItIsNow({ moment }: Run, double: Double | undefined): Double | undefined {
  return double?.until !== undefined && double.until !== moment ? { depth: double.depth } : double;
}
