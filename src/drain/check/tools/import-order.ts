// ESLint's `sort-imports` does not mend the order of statements, and one complaint of it would cost a file all its tests.
import { type SyntaxNode, parseFile } from '../../../languages/parse.ts';
import { compareText } from '../../../system/paths.ts';
import type { AutoFix } from './tool.ts';

/** The rule minds case unless it is told not to. */
export const IMPORT_ORDERS: AutoFix[] = [(name: string) => name, (name: string) => name.toLowerCase()].map((fold) => ({
  complaint: /\(sort-imports\)$/,
  apply: (file, text) => withSortedImports(file, text, fold),
}));

async function withSortedImports(file: string, text: string, fold: (name: string) => string): Promise<string> {
  const imports = (await parseFile(file, text))?.root.children.filter(({ type }) => type === 'import_statement') ?? [];
  const sorted = imports
    .map((node) => ({ node, ...keyOf(node) }))
    .sort((a, b) => a.group - b.group || compareText(fold(a.name), fold(b.name)));
  return imports.reduceRight(
    (mended, place, at) => mended.slice(0, place.startIndex) + sorted[at]?.node.text + mended.slice(place.endIndex),
    text,
  );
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
