import type { TextRange } from '../edits/term.ts';
import type { SyntaxNode } from './node.ts';
import { withoutBrokenStatements } from './recovery.ts';
import { errorsIn } from './retries.ts';
import { survey } from './survey.ts';
import type { Syntax } from './syntax.ts';

/** A part of a file that did not parse. Functions and tests there may be missing or misread. */
export interface Unread extends TextRange {
  line: number;
  endLine: number;
}

/** Of the parser's own recovery and one by indentation, the one that saves more. */
export function recovered(syntax: Syntax, root: SyntaxNode): SyntaxNode {
  if (!root.hasError) return root;
  const other = withoutBrokenStatements(root);
  if (!other) return root;
  const saved = (each: SyntaxNode): number => {
    const { functions, tests } = survey({ syntax, root: each });
    return functions.length + tests.length;
  };
  const lost = (each: SyntaxNode): number => unreadParts(each).reduce((sum, { start, end }) => sum + end - start, 0);
  return (saved(other) - saved(root) || lost(root) - lost(other)) > 0 ? other : root;
}

/** In source order. Empty for a file that parses. */
export function unreadParts(root: SyntaxNode): Unread[] {
  const { text, setAside } = root.tree;
  const spans = setAside ?? errorsIn(root).map(reachOf);
  let [at, line] = [0, 1];
  const lineAt = (index: number): number => {
    for (; at < index; at++) if (text[at] === '\n') line++;
    return line;
  };
  const parts: Unread[] = [];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    const last = parts.at(-1);
    const part = last && start <= last.end ? last : { start, end, line: lineAt(start), endLine: 0 };
    part.end = Math.max(part.end, end);
    part.endLine = lineAt(part.end - 1);
    if (part !== last) parts.push(part);
  }
  return parts;
}

/** A bracket that was never closed may have swallowed all that follows its opening. */
function reachOf(error: SyntaxNode): TextRange {
  const { startIndex: start, endIndex: end } = (/^[)\]}]$/.test(error.type) && error.parent) || error;
  return { start, end };
}

/** Such as "line 4 does not parse" or "lines 4-9, 20 do not parse". */
export function describeUnread(parts: readonly Unread[]): string {
  const ranges = [...new Set(parts.map(({ line, endLine }) => (endLine > line ? `${line}-${endLine}` : `${line}`)))];
  const listed = ranges.slice(0, 5).join(', ') + (ranges.length > 5 ? ' and more' : '');
  return /^\d+$/.test(listed) ? `line ${listed} does not parse` : `lines ${listed} do not parse`;
}
