import { compareText } from '../../system/paths.ts';
import { applySplices } from '../edits/splice.ts';
import { type SyntaxNode, parseFile } from '../parse.ts';

/** `fold` gives the spelling that a name is sorted by. */
export async function withSortedImports(file: string, text: string, fold: (name: string) => string): Promise<string> {
  const imports = (await parseFile(file, text))?.root.children.filter(({ type }) => type === 'import_statement') ?? [];
  const sorted = imports
    .map((node) => ({ node, ...keyOf(node) }))
    .sort((a, b) => a.group - b.group || compareText(fold(a.name), fold(b.name)));
  const moves = imports.map(({ startIndex: start, endIndex: end }, at) => ({
    start,
    end,
    text: sorted[at]?.node.text ?? '',
  }));
  return applySplices(text, moves);
}

/** Those with no names come first, then those with `*`, with several names and with one. */
function keyOf(statement: SyntaxNode): { group: number; name: string } {
  const clause = statement.namedChildren.find(({ type }) => type === 'import_clause');
  const members = (clause?.namedChildren ?? [])
    .flatMap((part) => (part.type === 'named_imports' ? part.namedChildren : [part]))
    .filter(({ type }) => type !== 'comment');
  const [first] = members;
  if (!first) return { group: 0, name: '' };
  const name = (first.lastNamedChild ?? first).text;
  return { group: first.type === 'namespace_import' ? 1 : members.length > 1 ? 2 : 3, name };
}
