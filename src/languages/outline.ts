import { type SkipCounts, countSkips } from './syntax/skip-conditions.ts';
import { parseFile } from './parse.ts';
import { closuresAmong } from './syntax/functions.ts';
import { survey } from './syntax/survey.ts';
import { describeUnread, unreadParts } from './syntax/unread.ts';

/** Lines are 1-based, and ranges hold both ends. */
export interface FunctionOutline {
  /** The dotted path, such as `Cart.total`. Unique in its file: a repeated name gets `#2`. */
  symbol: string;
  start: number;
  end: number;
  /** Cyclomatic complexity. It takes in the nameless functions inside, and leaves out the named ones. */
  ccn: number;
  /** The request that it answers, such as `DELETE /articles/:slug`. */
  label?: string;
  /** Set when only the function around it reaches it. */
  closure?: true;
}

/** What the index keeps of a file's syntax. It is cached by content, so only the path's extension may affect it. */
export interface Outline {
  /** Production functions in source order, an outer one before those inside it. Test code in a source file is left out. */
  functions: FunctionOutline[];
  /** What the file imports, as written. Only the file's own language can resolve these. */
  imports: string[];
  tests: { total: number } & SkipCounts;
  /** False when a coverage tool would find nothing to count: only types, re-exports or comments. */
  hasCode: boolean;
  /** Such as "line 4 does not parse". The rest of the outline holds what did. */
  fault?: string;
}

/** Undefined when there is no grammar for the path. Throws SyntaxLimitError. */
export async function outlineOf(path: string, text: string): Promise<Outline | undefined> {
  const file = await parseFile(path, text);
  if (!file) return undefined;
  const { root, syntax } = file;
  const { functions, imports, tests } = survey(file);
  const closures = closuresAmong(syntax, functions);
  return {
    functions: functions.map((fn) => {
      const outline: FunctionOutline = { symbol: fn.symbol, start: fn.node.line, end: fn.node.endLine, ccn: fn.ccn };
      if (fn.label) outline.label = fn.label;
      if (closures.has(fn)) outline.closure = true;
      return outline;
    }),
    imports,
    tests: { total: tests.length, ...countSkips(tests) },
    hasCode: functions.length > 0 || file.language.hasMarkup === true || root.namedChildren.some(syntax.isCode),
    ...(root.hasError && { fault: describeUnread(unreadParts(root)) }),
  };
}
