import { HealError } from '../system/errors.ts';

export const MAX_SOURCE_BYTES = 2 * 1024 * 1024;

/** How many functions, classes or suites may lie inside one another. */
const MAX_NESTING = 200;

/** A file that is past one of the limits. Callers that read many files list it and go on. */
export class SyntaxLimitError extends HealError {
  /** Completes "The file was not parsed: …". */
  readonly reason: string;

  constructor(reason: string, path = 'A file') {
    super(
      'syntax_limit',
      `${path} was not parsed: ${reason}.`,
      'Split the file, or list it in git.exclude_paths if a tool wrote it.',
    );
    this.reason = reason;
  }
}

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) throw new SyntaxLimitError(`its declarations nest more than ${MAX_NESTING} deep`);
}

/** Real source may hold a literal NUL, but not among undecodable bytes or by the dozen. */
export function isBinary(text: string): boolean {
  const start = text.slice(0, 8000);
  return start.includes('\0') && (start.includes('\ufffd') || start.split('\0').length > 1 + start.length / 20);
}

/** For `catch`, where a file past a limit is as good as one with no grammar. */
export function unlessPastLimit(error: unknown): undefined {
  if (error instanceof SyntaxLimitError) return undefined;
  throw error;
}
