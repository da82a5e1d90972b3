// The routes of actix-web's and Rocket's attributes, and of axum's `route`.
import type { SyntaxNode } from '../syntax/node.ts';
import { partsOf } from '../syntax/reading.ts';
import { HTTP_METHODS, type Route, nodesAt, routeLabel } from '../syntax/routes.ts';
import { itemAfter } from './attributes.ts';

const ATTRIBUTE = `#\\[(?:\\w+::)?(${HTTP_METHODS})\\(\\s*"([^"]*)"`;
const METHOD_ROUTER = new RegExp(`\\b(${HTTP_METHODS})\\(\\s*(\\w+)\\s*\\)`, 'g');

export function findRoutes(root: SyntaxNode): Route[] {
  return [
    ...nodesAt(root, new RegExp(ATTRIBUTE, 'g')).flatMap(attributed),
    ...nodesAt(root, /(?<=\.route)\(\s*"\//g).flatMap(registered),
  ];
}

function attributed(attribute: SyntaxNode): Route[] {
  if (attribute.type !== 'attribute_item') return [];
  const handler = itemAfter(attribute);
  const [, method = '', path = ''] = new RegExp(ATTRIBUTE).exec(attribute.text) ?? [];
  return handler ? [{ label: routeLabel([method], path), handler }] : [];
}

function registered(list: SyntaxNode): Route[] {
  const [path, router] = list.type === 'arguments' ? partsOf(list) : [];
  if (!path || !router) return [];
  return [...router.text.matchAll(METHOD_ROUTER)].map(([, method = '', handler = '']) => ({
    label: routeLabel([method], path.text.slice(1, -1)),
    handler,
  }));
}
