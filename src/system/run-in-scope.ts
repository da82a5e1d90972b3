import { AsyncLocalStorage } from 'node:async_hooks';
import { setMaxListeners } from 'node:events';
import { onExit, runExitHooksOf } from './on-exit.ts';
import { type CallScope, scopes, throwIfEnded, waitFor } from './scope.ts';

/** A scope that lasts until it is ended, so that its processes and folders can serve several calls. */
export class Scope {
  private readonly ending = new AbortController();
  private readonly scope: CallScope = { startedAt: performance.now(), ended: this.ending.signal, pending: new Set() };

  constructor() {
    setMaxListeners(0, this.ending.signal);
  }

  get ended(): AbortSignal {
    return this.ending.signal;
  }

  run<Result>(work: () => Result): Result {
    return (scopes.storage ??= new AsyncLocalStorage()).run(this.scope, work);
  }

  /** For another scope's work. This one ends too if that work fails, or if its call ends first. */
  async host<Result>(work: () => Promise<Result>): Promise<Result> {
    throwIfEnded();
    const withdraw = onExit(() => void waitFor(this.end()));
    const result = await this.run(work);
    throwIfEnded();
    withdraw();
    return result;
  }

  /** Settles once all that was started or made in it is gone. */
  end(): Promise<void> {
    return this.run(async () => {
      this.ending.abort();
      runExitHooksOf(this.scope);
      while (this.scope.pending.size > 0) await Promise.all(this.scope.pending);
    });
  }
}

/** Settles once all that `work` started or made is gone. When `signal` aborts, it rejects with that one's reason. */
export async function runInScope<Result>(
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const scope = new Scope();
  try {
    return await new Promise<Result>((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason), { signal: scope.ended });
      scope.run(work).then(resolve, reject);
    });
  } finally {
    await scope.end();
  }
}
