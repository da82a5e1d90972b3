// The routes that a decorator declares, as in Flask, FastAPI, Sanic, Bottle and Django Ninja.
import type { SyntaxNode } from '../syntax/node.ts';
import { HTTP_METHODS, type Route, nodesAt, routeLabel } from '../syntax/routes.ts';

const DECLARES = `@([\\w.]+)\\.(route|api_route|websocket|${HTTP_METHODS})\\(\\s*(?:(?:path|rule)\\s*=\\s*)?r?["'](/[^"']*|)["']`;

export function findRoutes(root: SyntaxNode): Route[] {
  const decorators = nodesAt(root, new RegExp(DECLARES, 'g')).filter(({ type }) => type === 'decorator');
  const prefixes = decorators.length > 0 ? prefixesIn(root.tree.text) : undefined;
  return decorators.flatMap(({ text, parent }) => {
    const [, router = '', verb = '', path = ''] = new RegExp(DECLARES).exec(text) ?? [];
    const handler = parent?.childForFieldName('definition');
    const listed = /methods\s*=\s*[[({]([^\])}]*)/.exec(text)?.[1]?.match(/(?<=["'])\w+/g);
    const methods = verb.endsWith('route') ? (listed ?? ['get']) : [verb];
    return handler ? [{ label: routeLabel(methods, prefixes?.get(router) ?? '', path), handler }] : [];
  });
}

/** By the name of the router or blueprint. */
function prefixesIn(text: string): Map<string, string> {
  const made = text.matchAll(/^(\w+)\s*=\s*[\w.]+\([^()]*?\b(?:url_)?prefix\s*=\s*["']([^"']*)/gm);
  return new Map([...made].map(([, router = '', prefix = '']) => [router, prefix]));
}
