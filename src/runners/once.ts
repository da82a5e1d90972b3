import { memoizeWeakly } from '../system/collections.ts';
import type { Job, Suite } from './runner.ts';

/** Gives a function that does its work once for each tree and suite, however many runs ask. */
export function oncePerSuite<Value>(): (job: Job, work: () => Promise<Value>) => Promise<Value> {
  const knownIn = memoizeWeakly<Job['tree'], Map<Suite, Value>>(() => new Map());
  return async ({ tree, suite }, work) => {
    const value = knownIn(tree).get(suite) ?? (await work());
    knownIn(tree).set(suite, value);
    return value;
  };
}
