import { currentScope } from './scope.ts';

export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The time that a command may take, as signals. Without a limit there are none. */
export class TimeBudget {
  /** Aborts when the time is up. */
  readonly signal: AbortSignal | undefined;
  readonly totalMs: number;
  /** The clock starts with the call, or with the process. */
  private readonly startedAt = currentScope()?.startedAt ?? 0;

  constructor(seconds = Infinity) {
    this.totalMs = seconds * 1000;
    this.signal = this.leaving(0);
  }

  leftMs(): number {
    return this.startedAt + this.totalMs - performance.now();
  }

  /** Aborts when only `reserveMs` are left. */
  leaving(reserveMs: number): AbortSignal | undefined {
    const wait = Math.ceil(this.leftMs() - reserveMs);
    if (this.totalMs > LONGEST_TIMER_MS) return undefined;
    if (wait <= 0) return AbortSignal.abort();
    const controller = new AbortController();
    setTimeout(() => controller.abort(), wait).unref();
    return controller.signal;
  }
}
