/** A failure that the user can mend. It ends the command with exit code 2 and no stack trace. */
export class HealError extends Error {
  override readonly name = 'HealError';
  /** Stable, in snake_case: scripts read it from the JSON error. */
  readonly code: string;
  /** What to do about it. */
  readonly hint: string;

  constructor(code: string, message: string, hint: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.hint = hint;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The operating system's name for the failure, such as `ENOENT`. */
export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error ? (error as NodeJS.ErrnoException).code : undefined;
}

const SYSTEM_HINTS: Record<string, string> = {
  ENOSPC: 'Free some disk space, then run the command again.',
  EDQUOT: 'Free some disk space, then run the command again.',
  EACCES: 'Check the permissions of that path.',
  EPERM: 'Check the permissions of that path.',
  EROFS: 'Run the command in a writable checkout.',
};

export function toHealError(error: unknown): HealError {
  if (error instanceof HealError) return error;
  const hint = SYSTEM_HINTS[errnoOf(error) ?? ''];
  return hint
    ? new HealError('file_system', messageOf(error), hint, { cause: error })
    : new HealError('internal', messageOf(error), 'This is a fault in heal. HEAL_DEBUG=1 shows where.', {
        cause: error,
      });
}

/** For `catch`, where heal can do without the answer. A fault of its own is still thrown. */
export function undefinedOnHealError(error: unknown): undefined {
  if (error instanceof HealError) return undefined;
  throw error;
}

/** For an answer that heal can do without, whatever went wrong. */
export function unlessThrown<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The same for one kind of failure. */
export function undefinedOn(code: string): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof HealError && error.code === code) return undefined;
    throw error;
  };
}

/** For `catch`, where the failure is the answer. */
export function healErrorOf(error: unknown): HealError {
  if (error instanceof HealError) return error;
  throw error;
}
