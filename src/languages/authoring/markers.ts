// The ways to take a skip marker out, which each language's `unskip` is made of.
import type { Splice } from '../edits/splice.ts';
import type { SyntaxNode } from '../syntax/node.ts';

/** For a marker that is a node of one of these types, or directly in one. A comment at the end of its line goes too. */
export function withItsLine(marker: SyntaxNode, types: string[]): Splice | undefined {
  const holder = [marker, marker.parent].find((each) => each && types.includes(each.type));
  if (!holder) return undefined;
  const { startIndex } = holder;
  const { text } = holder.tree;
  const end = startIndex + holder.text.trimEnd().length;
  const lineStart = text.lastIndexOf('\n', startIndex - 1) + 1;
  const rest = /^[ \t]*((\/\/|#(?!\[)).*)?\r?\n/.exec(text.slice(end))?.[0];
  if (rest !== undefined && text.slice(lineStart, startIndex).trim() === '') {
    return { start: lineStart, end: end + rest.length, text: '' };
  }
  return { start: startIndex, end: end + (/^[ \t]*/.exec(text.slice(end))?.[0].length ?? 0), text: '' };
}

export function withItsComma(item: SyntaxNode): Splice | undefined {
  const { nextNamedSibling: next, previousNamedSibling: previous } = item;
  if (next) return { start: item.startIndex, end: next.startIndex, text: '' };
  return previous ? { start: previous.endIndex, end: item.endIndex, text: '' } : undefined;
}

/** For a marker that ends in a member such as `.skip`. */
export function withItsDot({ tree, endIndex: end }: SyntaxNode, names: string[]): Splice | undefined {
  const from = Math.max(0, end - 200);
  const modifier = new RegExp(`\\s*\\.\\s*(${names.join('|')})$`).exec(tree.text.slice(from, end));
  return modifier ? { start: from + modifier.index, end, text: '' } : undefined;
}
