import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, onePathEach, partsOf, spelledOut } from '../syntax/reading.ts';
import type { Syntax } from '../syntax/syntax.ts';
import { nodes } from './nodes.ts';
import { parse } from './parse.ts';
import { findRoutes } from './routes.ts';
import { findTests } from './tests.ts';

/** A function with no body is written in assembly. */
function functionName(node: SyntaxNode): string | undefined | null {
  if (!node.childForFieldName('body')) return null;
  const receiver = fieldText(partsOf(node.childForFieldName('receiver'))[0], 'type');
  const owner = receiver && /[\p{L}\d_]+/u.exec(receiver)?.[0];
  return owner ? `${owner}.${declaredName(node)}` : declaredName(node);
}

function boundName(literal: SyntaxNode): string | undefined {
  const values = literal.parent;
  const holder = values?.type === 'expression_list' ? values.parent : null;
  if (!holder) return undefined;
  const names =
    holder.type === 'var_spec' ? holder.childrenForFieldName('name') : partsOf(holder.childForFieldName('left'));
  const name = names[partsOf(values).indexOf(literal)]?.text;
  return name && name !== '_' && /^[\p{L}\d_.]+$/u.test(name) ? name : undefined;
}

/** As in `var root = &Command{Run: func() {…}}`, which gives `root.Run`. */
function nameOrphan(literal: SyntaxNode): string | undefined {
  const variable = fieldText(literal.closest('var_spec'), 'name');
  const key = fieldText(literal.closest('keyed_element'), 'key')?.replace(/["`]/g, '');
  return [variable, key].filter(Boolean).join('.') || undefined;
}

export const syntax: Syntax = {
  parse,
  nodes,
  functions: { function_declaration: functionName, method_declaration: functionName, func_literal: boundName },
  scopes: {},
  nameOrphan,
  findRoutes,
  decisions: onePathEach(
    'if_statement',
    ...nodes.loops,
    'expression_case',
    'type_case',
    'communication_case',
    '&&',
    '||',
  ),
  imports: { import_spec: (node) => [fieldText(node, 'path')?.slice(1, -1) ?? ''] },
  keywords: {
    ...spelledOut('&&', '||'),
    expression_case: 'switch',
    type_case: '.(type)',
    communication_case: 'select',
  },
  isCode: () => false,
  findTests,
};
