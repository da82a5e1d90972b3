import { checkNesting } from '../limits.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { ancestorsOf, declaredName, fieldText, partsOf } from '../syntax/reading.ts';

/** The paths that a `use` brings in, as seen from the top of the file. */
export function usedPaths(declaration: SyntaxNode): string[] {
  return expand(declaration.childForFieldName('argument'), [], 0).map((names) => fromTopOfFile(declaration, names));
}

/** `mod cart;` loads a file. */
export function declaredModule(item: SyntaxNode): string[] {
  return item.childForFieldName('body') ? [] : [fromTopOfFile(item, ['self', declaredName(item) ?? ''])];
}

function expand(node: SyntaxNode | null, prefix: string[], depth: number): string[][] {
  checkNesting(depth);
  if (!node) return [];
  if (node.type === 'use_list') return partsOf(node).flatMap((part) => expand(part, prefix, depth + 1));
  const hasPath = node.type === 'scoped_use_list' || node.type === 'use_as_clause';
  const written = (hasPath ? fieldText(node, 'path') : node.text)?.replaceAll('r#', '').match(/[\p{L}\d_]+/gu) ?? [];
  const names = [...prefix, ...written].filter((name, index) => name !== 'self' || index === 0);
  return node.type === 'scoped_use_list' ? expand(node.childForFieldName('list'), names, depth + 1) : [names];
}

function fromTopOfFile(node: SyntaxNode, names: string[]): string {
  if (names[0] !== 'self' && names[0] !== 'super') return names.join('::');
  const path = ancestorsOf(node, 'mod_item').map((module) => declaredName(module) ?? '');
  for (const name of names) {
    if (name === 'super' && path.length > 0 && path.at(-1) !== 'super') path.pop();
    else if (name !== 'self') path.push(name);
  }
  return (path[0] === 'super' ? path : ['self', ...path]).join('::');
}
