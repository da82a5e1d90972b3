import type { Job, Suite } from './runner.ts';

/** Gives a function that does its work once for each tree and suite, however many runs ask. */
export function oncePerSuite<Value>(): (job: Job, work: () => Promise<Value>) => Promise<Value> {
  const byTree = new WeakMap<object, Map<Suite, Value>>();
  return async ({ tree, suite }, work) => {
    const known = byTree.get(tree) ?? new Map<Suite, Value>();
    byTree.set(tree, known);
    const value = known.get(suite) ?? (await work());
    known.set(suite, value);
    return value;
  };
}
