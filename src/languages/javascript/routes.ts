// The routes of Express and the many that copy it, of Fastify's and hapi's `route({…})`, and of Nest's controllers.
import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, lastNameIn, partsOf } from '../syntax/reading.ts';
import { HTTP_METHODS, type Route, nodesAt, routeLabel } from '../syntax/routes.ts';
import { argumentsOf, isFunctionLiteral, isString, parameterListOf, stringValue } from './expressions.ts';

const METHOD = new RegExp(`^(${HTTP_METHODS}|all|del)$`);
const REGISTRATION = new RegExp(`(?<=\\.)(?:(?:${HTTP_METHODS}|all|del)(?:<|\\(\\s*['"\`][/*])|route\\()`, 'g');
const DECORATOR = /@(?:Get|Post|Put|Patch|Delete|Head|Options|All)\(/g;
// An HTTP client has the same methods and takes a callback too.
const SERVER = /(app|router|routes?|server|fastify|instance|hono)$/i;
const REQUEST_PARAMETER = /^_?(req|request|ctx|context|c|event)\b/;

export function findRoutes(root: SyntaxNode, end?: number): Route[] {
  const calls = nodesAt(root, REGISTRATION, end).flatMap(callOf);
  const decorators = root.tree.text.includes('@Controller') ? nodesAt(root, DECORATOR) : [];
  return [...calls.flatMap(registeredBy), ...decorators.flatMap(decoratedBy)];
}

/** The call whose method this property names. */
function callOf(property: SyntaxNode): SyntaxNode[] {
  const call = property.type === 'property_identifier' ? property.parent?.parent : undefined;
  return call?.type === 'call_expression' && call.childForFieldName('function') === property.parent ? [call] : [];
}

const methodOf = (call: SyntaxNode): string => lastNameIn(call.childForFieldName('function')) ?? '';

function registeredBy(call: SyntaxNode): Route[] {
  const [first, ...rest] = argumentsOf(call);
  if (!first) return [];
  if (methodOf(call) !== 'route') return isString(first) ? routeOf(call, stringValue(first), rest.at(-1)) : [];
  if (isString(first))
    return chainedOn(call).flatMap((link) => routeOf(link, stringValue(first), argumentsOf(link).at(-1)));
  return (first.type === 'array' ? partsOf(first) : [first]).flatMap((options) => describedBy(options, call));
}

/** As in `router.route('/a').get(…).post(…)`. */
function chainedOn(call: SyntaxNode): SyntaxNode[] {
  const links = [];
  for (let link = call.parent?.parent; link?.type === 'call_expression'; link = link.parent?.parent) {
    if (!METHOD.test(methodOf(link))) break;
    links.push(link);
  }
  return links;
}

function routeOf(call: SyntaxNode, path: string, last: SyntaxNode | undefined): Route[] {
  const handler = handlerIn(last?.type === 'object' ? propertyOf(last, 'handler') : last);
  if (!handler || !/^[/*]/.test(path)) return [];
  const method = methodOf(call);
  const receiver = /^(new\s+)?[\w$.]+/.exec(call.text.slice(0, 80))?.[0].replace(/\.(route|\w+)$/, '') ?? '';
  const parameter = typeof handler === 'string' ? '' : (parameterListOf(handler)[0]?.text ?? '');
  if (!SERVER.test(receiver) && !/^new\s/.test(receiver) && !REQUEST_PARAMETER.test(parameter)) return [];
  const methods = method === 'all' ? [] : [method === 'del' ? 'delete' : method];
  return [{ label: routeLabel(methods, path), handler, registrar: registrarOf(call) }];
}

function describedBy(options: SyntaxNode, call: SyntaxNode): Route[] {
  const method = propertyOf(options, 'method');
  const path = propertyOf(options, 'url') ?? propertyOf(options, 'path');
  const handler = handlerIn(propertyOf(options, 'handler'));
  if (!method || !path || !isString(path) || !handler) return [];
  const methods = (method.type === 'array' ? partsOf(method) : [method]).filter(isString).map(stringValue);
  return [{ label: routeLabel(methods, stringValue(path)), handler, registrar: registrarOf(call) }];
}

function registrarOf(call: SyntaxNode): string {
  const callee = call.childForFieldName('function');
  return callee && callee.endIndex - callee.startIndex < 80 && /^[\w$.]+$/.test(callee.text)
    ? callee.text
    : methodOf(call);
}

function propertyOf(object: SyntaxNode, name: string): SyntaxNode | undefined {
  for (const member of object.type === 'object' ? partsOf(object) : []) {
    if (member.type === 'pair' && fieldText(member, 'key') === name)
      return member.childForFieldName('value') ?? undefined;
    if (member.type === 'method_definition' && fieldText(member, 'name') === name) return member;
    if (member.type === 'shorthand_property_identifier' && member.text === name) return member;
  }
  return undefined;
}

/** Looks through wrappers such as `asyncHandler(…)`. */
function handlerIn(argument: SyntaxNode | undefined): Route['handler'] | undefined {
  let node = argument;
  while (node?.type === 'call_expression') node = argumentsOf(node).at(-1);
  if (node?.type.endsWith('identifier')) return node.text;
  return isFunctionLiteral(node) || node?.type === 'method_definition' ? node : undefined;
}

function decoratedBy(decorator: SyntaxNode): Route[] {
  const call = decorator.type === 'decorator' ? decorator.firstNamedChild : null;
  if (!call) return [];
  // JavaScript's grammar puts a decorator inside its method, and TypeScript's before it.
  let handler = decorator.parent?.type === 'method_definition' ? decorator.parent : decorator.nextNamedSibling;
  while (handler?.type === 'decorator' || handler?.type === 'comment') handler = handler.nextNamedSibling;
  if (handler?.type !== 'method_definition') return [];
  const { text } = decorator.tree;
  const controller = text.lastIndexOf('@Controller', decorator.startIndex);
  const prefix = /^@Controller\([^)]*?(?:path:\s*|(?<=\(\s*))['"`]([^'"`]*)/.exec(
    text.slice(controller, controller + 200),
  );
  const [path] = argumentsOf(call).filter(isString).map(stringValue);
  const methods = [methodOf(call)].filter((method) => method !== 'All');
  return [{ label: routeLabel(methods, prefix?.[1] ?? '', path ?? ''), handler }];
}
