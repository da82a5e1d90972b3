// A mutant's id comes from its file, its function's name and head, and its statement's words: never from a position.
import { createHash } from 'node:crypto';
import { isField } from '../../languages/mutations/changes.ts';
import type { Change } from '../../languages/mutations/rules.ts';
import type { SyntaxNode } from '../../languages/parse.ts';
import { plainSymbol } from '../../languages/symbols.ts';
import { partsOf } from '../../languages/syntax/reading.ts';
import { memoize } from '../../system/collections.ts';
import { type LineSpan, type Source, holds, nodesIn } from './source.ts';

/** What a formatter adds and takes away. */
const LAYOUT = /[\s,;()'"`\\]/g;

/** Changes that agree in all else are numbered, so a function is read whole, with any others of its name. */
export function changesWithIds(source: Source, lines: LineSpan): (Change & { id: string })[] {
  const { path, root, rules, functions, functionTypes } = source;
  // The number or the parameters in a symbol depend on the file's other functions.
  const names = new Map(functions.map(({ node, symbol }) => [node, plainSymbol(symbol)])).set(root, '');
  const ownerOf = (node: SyntaxNode): SyntaxNode => climb(node, (at) => names.has(at));
  const isApart = (node: SyntaxNode): boolean => names.has(node) || rules.blocks.includes(node.type);
  const isBody = (node: SyntaxNode): boolean =>
    isField(node, 'body') && !functionTypes.includes(node.parent?.type ?? '');
  const isStatement = (node: SyntaxNode): boolean =>
    names.has(node) || !node.parent || rules.blocks.includes(node.parent.type) || isBody(node.parent);
  const outlineOf = memoize((node: SyntaxNode) => (node === root ? '' : digest(wordsOf(node, isApart))));

  const sites = nodesIn(root, Object.keys(rules.changes));
  const inRange = sites.filter((site) => site.line <= lines[1] && site.endLine >= lines[0]);
  const wanted = new Set(inRange.map((site) => names.get(ownerOf(site))));
  const scopes = [...names].flatMap(([node, name]) => (wanted.has(name) ? [node] : []));
  const counts = new Map<string, number>();
  return sites
    .filter((site) => scopes.some((scope) => scope.contains(site)))
    .flatMap((site) => rules.changes[site.type]?.(site) ?? [])
    .flatMap((change) => {
      const owner = ownerOf(change.node);
      const key = [names.get(owner), outlineOf(owner), outlineOf(climb(change.node, isStatement)), change.kind].join();
      counts.set(key, (counts.get(key) ?? 0) + 1);
      return holds(lines, change.node.line) ? { ...change, id: digest([path, key, `${counts.get(key)}`]) } : [];
    });
}

function climb(node: SyntaxNode, isFound: (node: SyntaxNode) => boolean): SyntaxNode {
  while (node.parent && !isFound(node)) node = node.parent;
  return node;
}

/** Without comments and layout, or the parts that stand apart. */
function wordsOf(node: SyntaxNode, isApart: (node: SyntaxNode) => boolean): string[] {
  const words: string[] = [];
  for (let pending = [node], next; (next = pending.pop());) {
    const { children } = next;
    const parts = new Set(partsOf(next));
    if (children.length === 0) words.push(next.text.replace(LAYOUT, ''));
    for (const child of children) if (!child.isNamed || (parts.has(child) && !isApart(child))) pending.push(child);
  }
  return words.filter(Boolean);
}

function digest(words: string[]): string {
  return createHash('sha1').update(words.join('\0')).digest('hex').slice(0, 16);
}
