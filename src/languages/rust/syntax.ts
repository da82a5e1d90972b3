import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, onePathEach, spelledOut } from '../syntax/reading.ts';
import type { Syntax } from '../syntax/syntax.ts';
import { declaredModule, usedPaths } from './imports.ts';
import { nodes } from './nodes.ts';
import { parse } from './parse.ts';
import { findRoutes } from './routes.ts';
import { findTestCode, findTests } from './tests.ts';

/** `impl<T> Display for &shop::Cart<T>` gives `Cart`. */
function implementedType(node: SyntaxNode): string | undefined {
  const written = fieldText(node, 'type')?.replace(/'\w+|\b(mut|dyn|const)\s/g, '') ?? '';
  return /([\p{L}\d_]+::)*([\p{L}\d_]+)/u.exec(written)?.[2];
}

function boundName(closure: SyntaxNode): string | undefined {
  const pattern = closure.parent?.type === 'let_declaration' ? closure.parent.childForFieldName('pattern') : null;
  return pattern?.type === 'identifier' ? pattern.text : undefined;
}

/** A match is exhaustive, so its last arm is the path that is left, like `default`. A guard adds one. */
function armPaths(arm: SyntaxNode): number {
  let next = arm.nextNamedSibling;
  while (next && next.type !== 'match_arm') next = next.nextNamedSibling;
  return (next ? 1 : 0) + (arm.childForFieldName('pattern')?.childForFieldName('condition') ? 1 : 0);
}

/** The same tokens open a closure with no parameters, and borrow twice. */
function operatorPaths(token: SyntaxNode): number {
  return token.parent?.type === 'binary_expression' || token.parent?.type === 'let_chain' ? 1 : 0;
}

export const syntax: Syntax = {
  parse,
  nodes,
  functions: { function_item: declaredName, closure_expression: boundName },
  scopes: { impl_item: implementedType, trait_item: declaredName, mod_item: declaredName },
  nameOrphan: (node) => fieldText(node.closest(['static_item', 'const_item']), 'name'),
  findRoutes,
  decisions: {
    ...onePathEach('if_expression', ...nodes.loops, 'try_expression'),
    match_arm: armPaths,
    else: (token) => (token.parent?.type === 'let_declaration' ? 1 : 0),
    '&&': operatorPaths,
    '||': operatorPaths,
  },
  imports: { use_declaration: usedPaths, mod_item: declaredModule },
  keywords: {
    ...spelledOut('&&', '||', 'else'),
    closure_expression: '|',
    trait_item: 'trait',
    while_expression: 'while',
    loop_expression: 'loop',
    try_expression: '?',
    match_arm: 'match',
  },
  isCode: () => false,
  findTests,
  findTestCode,
};
