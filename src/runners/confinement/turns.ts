// Parallel jobs have their own files, but share the machine's ports and servers.
export class Turns {
  /** Runs have been seen to share something, or nobody can tell. */
  isCrowded: boolean;
  private readonly running = new Map<Promise<unknown>, { hadCompany: boolean }>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(isCrowded: boolean) {
    this.isCrowded = isCrowded;
  }

  /** From now on, runs go one at a time. */
  crowd(): void {
    this.isCrowded = true;
  }

  /** A run that had company when runs turned out to share something counts for nothing, and is repeated alone. */
  async take<Result>(run: () => Promise<Result>): Promise<Result> {
    if (!this.isCrowded) {
      const state = { hadCompany: this.running.size > 0 };
      for (const other of this.running.values()) other.hadCompany = true;
      const started = run();
      this.running.set(started, state);
      const result = await started.finally(() => this.running.delete(started));
      if (!this.isCrowded || !state.hadCompany) return result;
    }
    const turn = Promise.allSettled([this.queue, ...this.running.keys()]).then(run);
    this.queue = turn;
    return turn;
  }
}
