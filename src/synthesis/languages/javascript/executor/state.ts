/** What the running case has done that keeps it from being a test. */
export const state = {
  /** False while a module loads, which leaves no trace and may read files. */
  inCase: false,
  mayRead: true,
  /** Loop turns and calls left. Counting them ends an endless loop at the same point on every machine. */
  fuel: 0,
  blocked: false,
  unsteady: false,
  /** It read the clock or drew a random number, which may or may not show in its result. */
  sensitive: false,
  /** It read the clock, so any date that it takes apart may be today. */
  knowsTheTime: false,
};

/** What the running case's setting puts in place of the world's own. */
export const arranged = {
  now: undefined as number | undefined,
  variables: new Map<string | symbol, string | undefined>(),
  folder: undefined as string | undefined,
  fetch: undefined as ((...args: unknown[]) => Promise<Response>) | undefined,
};

/** Runs `work` as part of no case. */
export function outsideCase<Result>(fuel: number, work: () => Result): Result {
  const before = { ...state };
  Object.assign(state, { inCase: false, mayRead: true, fuel });
  try {
    return work();
  } finally {
    Object.assign(state, before);
  }
}

export function block(what: string): never {
  state.blocked = true;
  throw new Error(`${what} is not available while heal searches for tests`);
}
