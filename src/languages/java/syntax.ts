import { groupBy, memoizeWeakly } from '../../system/collections.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, onePathEach, partsOf, spelledOut } from '../syntax/reading.ts';
import type { Syntax } from '../syntax/syntax.ts';
import { impliedImports, readImport } from './imports.ts';
import { simpleTypeName } from './modifiers.ts';
import { nodes } from './nodes.ts';
import { parse } from './parse.ts';
import { findRoutes } from './routes.ts';
import { findTests } from './tests.ts';

const namesakesIn = memoizeWeakly((body: SyntaxNode) =>
  groupBy(
    partsOf(body).filter(({ type }) => /^(method|\w*constructor)_declaration$/.test(type)),
    (member) => declaredName(member) ?? '',
  ),
);

/** An overload is told by the types of its parameters, which do not change when another is added or moved. */
function methodName(method: SyntaxNode): string | null {
  const name = declaredName(method) ?? '';
  if (!method.childForFieldName('body')) return null;
  const { parent } = method;
  if (!parent || (namesakesIn(parent).get(name)?.length ?? 0) < 2) return name;
  // A compact constructor takes its record's components.
  const parameters = method.childForFieldName('parameters') ?? parent.parent?.childForFieldName('parameters');
  return `${name}(${partsOf(parameters).map(parameterType).join()})`;
}

function parameterType(parameter: SyntaxNode): string {
  if (parameter.type !== 'spread_parameter')
    return simpleTypeName(`${fieldText(parameter, 'type') ?? ''}${fieldText(parameter, 'dimensions') ?? ''}`);
  return `${simpleTypeName(partsOf(parameter).find(({ type }) => type !== 'modifiers')?.text)}[]`;
}

function boundName(value: SyntaxNode | null): string | undefined {
  return value?.parent?.type === 'variable_declarator' ? declaredName(value.parent) : undefined;
}

/** An anonymous class takes the name of its variable, or else of the type that it extends. */
function ownerName({ parent }: SyntaxNode): string | undefined {
  if (parent?.type !== 'object_creation_expression') return parent ? declaredName(parent) : undefined;
  const field = parent.closest(['field_declaration', 'block', 'constructor_body']);
  const variable = boundName(parent) ?? fieldText(field?.childForFieldName('declarator'), 'name');
  return variable ?? simpleTypeName(fieldText(parent, 'type'));
}

export const syntax: Syntax = {
  parse,
  nodes,
  functions: {
    method_declaration: methodName,
    constructor_declaration: methodName,
    compact_constructor_declaration: methodName,
    lambda_expression: boundName,
  },
  scopes: { class_body: ownerName, interface_body: ownerName, enum_body: ownerName },
  nameOrphan: (lambda) => fieldText(lambda.closest(['variable_declarator', 'enum_constant']), 'name'),
  findRoutes,
  decisions: {
    ...onePathEach('if_statement', ...nodes.loops, 'catch_clause', 'ternary_expression', 'guard', '&&', '||'),
    switch_label: ({ firstChild }) => (firstChild?.type === 'case' ? 1 : 0),
  },
  imports: { import_declaration: ({ text }) => [readImport(text).path] },
  findOtherImports(root) {
    const { packages, names } = impliedImports(root);
    return names.map((name) => `${packages}.${name}`);
  },
  keywords: { ...spelledOut('&&', '||'), switch_label: 'switch', guard: 'when', lambda_expression: '->' },
  isCode: ({ type }) => /^(class|enum|record)_declaration$/.test(type),
  findTests,
};
