/** Lines are 1-based, and ranges hold both ends. */
export interface FunctionOutline {
  /** The dotted path, such as `Cart.total`. Unique in its file: a repeated name gets `#2`. */
  symbol: string;
  start: number;
  end: number;
  /** Cyclomatic complexity. It takes in the nameless functions inside, and leaves out the named ones. */
  ccn: number;
}

/** What the index keeps of a file's syntax. It is cached by content, so only the path's extension may affect it. */
export interface Outline {
  /** Production functions in source order, an outer one before those inside it. Test code in a source file is left out. */
  functions: FunctionOutline[];
  /** What the file imports, as written. Only the file's own language can resolve these. */
  imports: string[];
  tests: { total: number; skipped: number };
  /** False when a coverage tool would find nothing to count: only types, re-exports or comments. */
  hasCode: boolean;
  /** The first line that did not parse. The rest of the outline holds what did. */
  errorLine?: number;
}
