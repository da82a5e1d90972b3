// Takes the markers off a skipped test, and nothing else.
import { parseFile } from '../../languages/parse.ts';
import type { TestDeclaration } from '../../languages/syntax/declarations.ts';
import type { SyntaxNode } from '../../languages/syntax/node.ts';
import { type Splice, applySplices } from '../../verify/surgery/splice.ts';

const MODIFIER = /\s*\.\s*(skip|fixme|todo|ignore)$/;
const PREFIXED = /^x(it|test|specify|describe|context|suite)$/;
const OWN_LINE = /^(decorator|attribute_item|annotation|(expression|raise|return)_statement)$/;

/** The text in which `test` runs. Undefined when one of its markers does more than skip, or has a form not known here. */
export async function unskipped(file: string, text: string, test: TestDeclaration): Promise<string | undefined> {
  const markers = [...new Set(test.skips.filter(({ conditional }) => !conditional).map(({ node }) => node))];
  const splices = markers.flatMap((node) => removalOf(text, node) ?? []);
  if (splices.length < markers.length) return undefined;
  const after = applySplices(text, splices);
  const [old, now] = [await parseFile(file, text), await parseFile(file, after)];
  return now?.root.hasError && !old?.root.hasError ? undefined : after;
}

function removalOf(text: string, node: SyntaxNode): Splice | undefined {
  const { startIndex: start, endIndex: end, parent } = node;
  const holder = [node, parent, parent?.type === 'assignment' ? parent.parent : null].find((each) =>
    OWN_LINE.test(each?.type ?? ''),
  );
  if (holder) return withItsLine(text, holder);
  if (PREFIXED.test(node.text)) return { start, end: start + 1, text: '' };
  if (node.text === 'ignore' && text[start - 1] !== '.') {
    return { start, end, text: parent?.type === 'infix_expression' ? 'in' : 'test' };
  }
  if (node.type === 'pair' && parent) return withItsComma(parent.namedChildren.length === 1 ? parent : node);
  if (parent?.type === 'list') return withItsComma(node) ?? { start, end, text: '' };
  if (node.type === 'attribute') return undefined;
  const from = Math.max(0, end - 200);
  const modifier = MODIFIER.exec(text.slice(from, end));
  return modifier ? { start: from + modifier.index, end, text: '' } : undefined;
}

/** A comment at the end of the marker's line is about the skip, and goes with it. */
function withItsLine(text: string, { startIndex, text: own }: SyntaxNode): Splice {
  const end = startIndex + own.trimEnd().length;
  const lineStart = text.lastIndexOf('\n', startIndex - 1) + 1;
  const rest = /^[ \t]*((\/\/|#(?!\[)).*)?\r?\n/.exec(text.slice(end))?.[0];
  if (rest !== undefined && text.slice(lineStart, startIndex).trim() === '') {
    return { start: lineStart, end: end + rest.length, text: '' };
  }
  return { start: startIndex, end: end + (/^[ \t]*/.exec(text.slice(end))?.[0].length ?? 0), text: '' };
}

function withItsComma({
  startIndex,
  endIndex,
  nextNamedSibling,
  previousNamedSibling,
}: SyntaxNode): Splice | undefined {
  if (nextNamedSibling) return { start: startIndex, end: nextNamedSibling.startIndex, text: '' };
  return previousNamedSibling ? { start: previousNamedSibling.endIndex, end: endIndex, text: '' } : undefined;
}
