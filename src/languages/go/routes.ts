// The routes of net/http, chi, gin, echo, fiber and gorilla/mux.
import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, lastNameIn, partsOf } from '../syntax/reading.ts';
import { type Route, nodesAt, routeLabel } from '../syntax/routes.ts';

const REGISTRATION =
  /(?<=\.)(?:Get|Post|Put|Patch|Delete|Head|Options|GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any|Handle|HandleFunc)\(\s*["`](?:[A-Z]+ +)?\//g;

export function findRoutes(root: SyntaxNode): Route[] {
  return nodesAt(root, REGISTRATION).flatMap((field) => {
    const call = field.type === 'field_identifier' ? field.parent?.parent : undefined;
    const [pattern, ...rest] = partsOf(call?.childForFieldName('arguments'));
    const handler = handlerIn(rest.at(-1));
    if (!call || !pattern || !handler) return [];
    const [path = '', declared] = pattern.text.slice(1, -1).split(/ +/).reverse();
    const method = declared ?? (/^(Any|Handle)/.test(field.text) ? undefined : field.text);
    const callee = fieldText(call, 'function') ?? '';
    const registrar = /^[\w.]+$/.test(callee) ? callee : field.text;
    return [{ label: routeLabel(method ? [method] : methodsAfter(call), path), handler, registrar }];
  });
}

/** Looks through wrappers such as `http.HandlerFunc(…)`. */
function handlerIn(argument: SyntaxNode | undefined): Route['handler'] | undefined {
  let node = argument;
  while (node?.type === 'call_expression') node = partsOf(node.childForFieldName('arguments')).at(-1);
  if (node?.type === 'func_literal') return node;
  return node?.type === 'identifier' || node?.type === 'selector_expression' ? lastNameIn(node) : undefined;
}

/** As in `.Methods("GET", http.MethodPost)`. */
function methodsAfter({ tree, endIndex }: SyntaxNode): string[] {
  const listed = /^\.\s*Methods\(([^)]*)/.exec(tree.text.slice(endIndex, endIndex + 200))?.[1];
  return listed?.match(/(?<="|\.Method)[A-Za-z]+/g) ?? [];
}
