import { checkNesting } from '../limits.ts';
import type { SyntaxNode } from './node.ts';

export function fieldText(node: SyntaxNode | null | undefined, field: string): string | undefined {
  return node?.childForFieldName(field)?.text;
}

export function declaredName(node: SyntaxNode): string | undefined {
  return fieldText(node, 'name');
}

/** The named children, without the comments that may stand anywhere among them. */
export function partsOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  return node?.namedChildren.filter((child) => !child.type.endsWith('comment')) ?? [];
}

export function isDocstring(statement: SyntaxNode | null | undefined): boolean {
  return statement?.type === 'expression_statement' && statement.firstNamedChild?.type === 'string';
}

/** A table of decisions in which each of these types adds one path. */
export function onePathEach(...types: string[]): Record<string, () => number> {
  return Object.fromEntries(types.map((type) => [type, () => 1]));
}

/** The last name in a callee such as `app.routes.get`. */
export function lastNameIn(callee: SyntaxNode | null | undefined): string | undefined {
  return callee ? /[\p{L}_$][\p{L}\d_$]*$/u.exec(callee.text.slice(-80))?.[0] : undefined;
}

/** The `keywords` entries of operators, whose node types are their own text. */
export function spelledOut(...tokens: string[]): Record<string, string> {
  return Object.fromEntries(tokens.map((token) => [token, token]));
}

/** The ancestors of these types, outermost first. */
export function ancestorsOf(node: SyntaxNode, types: string | readonly string[]): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  for (let above = node.closest(types); above; above = above.closest(types)) checkNesting(found.push(above));
  return found.reverse();
}
