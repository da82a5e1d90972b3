import { groupBy } from '../../system/collections.ts';
import { checkNesting } from '../limits.ts';
import { ownName } from '../symbols.ts';
import type { SyntaxNode } from './node.ts';
import type { Route } from './routes.ts';
import type { Syntax } from './syntax.ts';

export interface FoundFunction {
  symbol: string;
  node: SyntaxNode;
  ccn: number;
  label?: string;
  /** The function that holds it, when no class or module stands between. */
  outer?: FoundFunction;
}

/** A function or scope that the search is inside. */
interface Frame {
  end: number;
  /** What goes before the names declared here, with its dot. */
  prefix: string;
  /** The function that decisions here count towards. */
  owner: FoundFunction | undefined;
  isScope?: boolean;
}

const ANONYMOUS = 'anonymous';

/** `nodes` are a file's functions, scopes and decisions in source order. Nodes of other types are passed over. */
export function collectFunctions(syntax: Syntax, nodes: readonly SyntaxNode[], routes: Route[]): FoundFunction[] {
  const routesTo = groupBy(routes, ({ handler }) => handler);
  const found: FoundFunction[] = [];
  const uses = new Map<string, number>();
  const outer: Frame[] = [];
  let frame: Frame = { end: Infinity, prefix: '', owner: undefined };

  const enter = (node: SyntaxNode, prefix: string, owner: FoundFunction | undefined, isScope = false): void => {
    checkNesting(outer.push(frame));
    frame = { end: node.endIndex, prefix, owner, isScope };
  };

  const enterFunction = (node: SyntaxNode, declared: string | undefined): void => {
    const isInlineHandler = declared === undefined && frame.owner !== undefined;
    const name = isInlineHandler ? routesTo.get(node)?.[0]?.registrar : (declared ?? syntax.nameOrphan(node));
    const path = frame.prefix + (name ?? ANONYMOUS);
    const use = (uses.get(path) ?? 0) + 1;
    uses.set(path, use);
    const symbol = use > 1 ? `${path}#${use}` : path;
    const owner = { symbol, node, ccn: 1, outer: frame.isScope ? undefined : frame.owner };
    found.push(owner);
    enter(node, name === undefined || isInlineHandler ? frame.prefix : `${owner.symbol}.`, owner);
  };

  for (const node of nodes) {
    while (node.startIndex >= frame.end) frame = outer.pop() as Frame;
    const { type } = node;
    if (frame.owner) frame.owner.ccn += syntax.decisions[type]?.(node) ?? 0;
    if (!node.isNamed) continue;
    const scope = syntax.scopes[type]?.(node);
    if (scope) enter(node, `${frame.prefix}${scope}.`, frame.owner, true);
    const nameOf = syntax.functions[type];
    const name = nameOf ? nameOf(node) : null;
    if (name || (name === undefined && (!frame.owner || routesTo.has(node)))) enterFunction(node, name);
  }
  if (routes.length > 0) labelHandlers(found, routesTo);
  return found;
}

/** A handler that is given by name is known only if one function has that name. */
function labelHandlers(functions: FoundFunction[], routesTo: Map<Route['handler'], Route[]>): void {
  for (const [name, namesakes] of groupBy(functions, ({ symbol }) => ownName(symbol))) {
    for (const fn of namesakes) {
      fn.label = (routesTo.get(fn.node) ?? (namesakes.length === 1 ? routesTo.get(name) : undefined))?.[0]?.label;
    }
  }
}

/** The functions that nothing but the function around them reaches. A framework reaches a route's handler. */
export function closuresAmong(syntax: Syntax, functions: FoundFunction[]): Set<FoundFunction> {
  const nested = functions.filter(({ outer, label }) => outer && !label);
  return new Set(
    [...groupBy(nested, ({ outer }) => outer as FoundFunction)].flatMap(([outer, inside]) => {
      const isExposed = syntax.exposureIn?.(outer.node);
      return inside.filter((fn) => !isExposed?.(fn.node, ownName(fn.symbol)));
    }),
  );
}
