import type { Job, Suite } from './runner.ts';

/** Gives a function that does its work once for each tree and suite, however many runs ask. */
export function oncePerSuite<Value>(): (job: Job, work: () => Promise<Value>) => Promise<Value> {
  const byTree = new WeakMap<object, Map<Suite, Value>>();
  return async ({ tree, suite }, work) => {
    // Each run gets its own view of a scratch copy, but they share the sandbox.
    const key = tree.sandbox ?? tree;
    const known = byTree.get(key) ?? new Map<Suite, Value>();
    byTree.set(key, known);
    const value = known.get(suite) ?? (await work());
    known.set(suite, value);
    return value;
  };
}
