// What one call of src/api owns. Its end is to the call what Ctrl-C is to the process: the work goes no further, and
// its exit hooks run. A call that is the whole process has no scope, and the process stands in for it.
import type { AsyncLocalStorage } from 'node:async_hooks';
import { memoizeWeakly } from './collections.ts';

export interface CallScope {
  /** By `performance.now()`. */
  startedAt: number;
  /** Aborts when the call has returned, failed or been cancelled. */
  ended: AbortSignal;
  /** The call settles only after these. None rejects. */
  pending: Set<Promise<unknown>>;
}

/** Empty until the first scope opens: once in use, the storage slows every promise of the process. */
export const scopes: { storage?: AsyncLocalStorage<CallScope | undefined> } = {};

export function currentScope(): CallScope | undefined {
  return scopes.storage?.getStore();
}

/** In place of a module's variable: each call gets a value of its own. */
export function perCall<Value>(create: () => Value): () => Value {
  const valueOf = memoizeWeakly<object, Value>(() => create());
  return () => valueOf(currentScope() ?? scopes);
}

/** Comes before anything is made that would need cleaning up. */
export function throwIfEnded(): void {
  currentScope()?.ended.throwIfAborted();
}

/**
 * For work outside this thread, which the call waits for and which should stop when `ended` aborts. After that it never
 * settles, so no `catch` can take a killed program for a failing one and store the wrong answer.
 */
export function supervised<Result>(start: (ended?: AbortSignal) => Promise<Result>): Promise<Result> {
  const scope = currentScope();
  if (!scope) return start();
  if (scope.ended.aborted) return never();
  const work = start(scope.ended);
  return waitFor(work).then(() => (scope.ended.aborted ? never() : work));
}

/** For steps in the user's repository that must not stop halfway. A cancelled call waits for them. */
export function uninterrupted<Result>(work: () => Promise<Result>): Promise<Result> {
  return supervised(() => scopes.storage?.run(undefined, work) ?? work());
}

/** Keeps the call from settling before `work` has. */
export function waitFor(work: Promise<unknown>): Promise<unknown> {
  const pending = currentScope()?.pending;
  const settled: Promise<unknown> = Promise.allSettled([work]).then(() => pending?.delete(settled));
  pending?.add(settled);
  return settled;
}

/** Where the work of a call that has ended stops. */
export function never(): Promise<never> {
  return new Promise(() => undefined);
}
