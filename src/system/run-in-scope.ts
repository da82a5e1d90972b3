import { AsyncLocalStorage } from 'node:async_hooks';
import { setMaxListeners } from 'node:events';
import { runExitHooksOf } from './on-exit.ts';
import { type CallScope, scopes } from './scope.ts';

/** Settles once all that `work` started or made is gone. When `signal` aborts, it rejects with that one's reason. */
export async function runInScope<Result>(
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const end = new AbortController();
  setMaxListeners(0, end.signal);
  const scope: CallScope = { startedAt: performance.now(), ended: end.signal, pending: new Set() };
  return (scopes.storage ??= new AsyncLocalStorage()).run(scope, async () => {
    try {
      return await new Promise<Result>((resolve, reject) => {
        signal?.addEventListener('abort', () => reject(signal.reason), { signal: end.signal });
        work().then(resolve, reject);
      });
    } finally {
      end.abort();
      runExitHooksOf(scope);
      while (scope.pending.size > 0) await Promise.all(scope.pending);
    }
  });
}
