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

export function currentSignal(): AbortSignal | undefined {
  return current.getStore();
}
