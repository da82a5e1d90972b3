import type { SyntaxNode } from './node.ts';

/** A request handler, as a web framework is told of it. */
export interface Route {
  /** Such as `DELETE /articles/:slug`. */
  label: string;
  /** The function itself, or the name of one in the same file. */
  handler: SyntaxNode | string;
  /** What it is passed to, such as `router.delete`. That names a nameless handler inside another function. */
  registrar?: string;
}

export const HTTP_METHODS = 'get|post|put|patch|delete|head|options';

/** A route that names no method takes them all. `path` has its prefixes first. */
export function routeLabel(methods: string[], ...path: string[]): string {
  const joined = path.reduce(
    (before, part) => (part ? `${before.replace(/\/$/, '')}/${part.replace(/^\//, '')}` : before),
    '',
  );
  return `${methods.join('|').toUpperCase() || 'ANY'} ${joined || '/'}`;
}

/** The node at each match's start. Few files have a match, so this costs far less than a search of every tree. */
export function nodesAt(root: SyntaxNode, pattern: RegExp, end?: number): SyntaxNode[] {
  return [...root.tree.text.slice(0, end).matchAll(pattern)].map(({ index }) => root.namedDescendantForIndex(index));
}
