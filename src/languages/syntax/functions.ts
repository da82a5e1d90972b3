import { checkNesting } from '../limits.ts';
import type { SyntaxNode } from './node.ts';
import type { Syntax } from './syntax.ts';

export interface FoundFunction {
  symbol: string;
  node: SyntaxNode;
  ccn: number;
}

/** A function or scope that the search is inside. */
interface Frame {
  end: number;
  /** What goes before the names declared here, with its dot. */
  prefix: string;
  /** The function that decisions here count towards. */
  owner: FoundFunction | undefined;
}

const ANONYMOUS = 'anonymous';

/** `nodes` are a file's functions, scopes and decisions in source order. Nodes of other types are passed over. */
export function collectFunctions(syntax: Syntax, nodes: readonly SyntaxNode[]): FoundFunction[] {
  const found: FoundFunction[] = [];
  const uses = new Map<string, number>();
  const outer: Frame[] = [];
  let frame: Frame = { end: Infinity, prefix: '', owner: undefined };

  const enter = (node: SyntaxNode, prefix: string, owner: FoundFunction | undefined): void => {
    checkNesting(outer.push(frame));
    frame = { end: node.endIndex, prefix, owner };
  };

  const enterFunction = (node: SyntaxNode, ownName: string | undefined): void => {
    const name = ownName ?? syntax.nameOrphan(node);
    const path = frame.prefix + (name ?? ANONYMOUS);
    const use = (uses.get(path) ?? 0) + 1;
    uses.set(path, use);
    const owner = { symbol: use > 1 ? `${path}#${use}` : path, node, ccn: 1 };
    found.push(owner);
    enter(node, name === undefined ? frame.prefix : `${owner.symbol}.`, owner);
  };

  for (const node of nodes) {
    while (node.startIndex >= frame.end) frame = outer.pop() as Frame;
    const { type } = node;
    if (frame.owner) frame.owner.ccn += syntax.decisions[type]?.(node) ?? 0;
    if (!node.isNamed) continue;
    const scope = syntax.scopes[type]?.(node);
    if (scope) enter(node, `${frame.prefix}${scope}.`, frame.owner);
    const nameOf = syntax.functions[type];
    const name = nameOf ? nameOf(node) : null;
    if (name || (name === undefined && !frame.owner)) enterFunction(node, name);
  }
  return found;
}
