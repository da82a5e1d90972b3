import { memoizeWeakly } from '../system/collections.ts';
import type { Suite, SuitePlace } from './runner.ts';

/** Gives a function that does its work once for each tree and suite, however many runs ask. */
export function oncePerSuite<Value>(): (place: SuitePlace, work: () => Promise<Value>) => Promise<Value> {
  const knownIn = memoizeWeakly<SuitePlace['tree'], Map<Suite, Value>>(() => new Map());
  return async ({ tree, suite }, work) => {
    const value = knownIn(tree).get(suite) ?? (await work());
    knownIn(tree).set(suite, value);
    return value;
  };
}
