// A signal that reaches every program which a piece of work starts, however deep the call.
import { AsyncLocalStorage } from 'node:async_hooks';

const current = new AsyncLocalStorage<AbortSignal>();

export const CANCELLED = Symbol('cancelled');

/**
 * When `signal` aborts, the programs of `work` are ended and it can start no more. Whatever it gives or throws after
 * that is dropped, since it may have taken a killed program for a failing one.
 */
export async function cancellable<Result>(
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result | typeof CANCELLED> {
  if (!signal) return work();
  try {
    signal.throwIfAborted();
    const result = await current.run(signal, work);
    return signal.aborted ? CANCELLED : result;
  } catch (error) {
    if (signal.aborted) return CANCELLED;
    throw error;
  }
}

/** The same, when time is up or the work around it is cancelled. */
export async function cancelledAfter<Result>(
  ms: number,
  work: () => Promise<Result>,
): Promise<Result | typeof CANCELLED> {
  // Node 20 collects an `AbortSignal.timeout` that only `AbortSignal.any` holds, and then it never fires.
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), ms);
  const signal = AbortSignal.any([limit.signal, currentSignal() ?? []].flat());
  return cancellable(signal, work).finally(() => clearTimeout(timer));
}

export function currentSignal(): AbortSignal | undefined {
  return current.getStore();
}
