import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, onePathEach, partsOf, spelledOut } from '../syntax/reading.ts';
import type { Syntax } from '../syntax/syntax.ts';
import { exposureIn } from './closures.ts';
import { moduleLoadedBy, stringValue } from './expressions.ts';
import { boundName, memberName, nameOrphan } from './names.ts';
import { nodes } from './nodes.ts';
import { parse } from './parse.ts';
import { findRoutes } from './routes.ts';
import { findTests } from './tests.ts';

const LOGICAL_OPERATORS = ['&&', '||', '??', '&&=', '||=', '??='];

const NOT_CODE = new Set([
  'comment',
  'hash_bang_line',
  'empty_statement',
  'import_statement',
  'import_alias',
  'interface_declaration',
  'type_alias_declaration',
  'ambient_declaration',
  'function_signature',
]);

const expressionName = (node: SyntaxNode): string | undefined => boundName(node) ?? declaredName(node);

function methodName(node: SyntaxNode): string | undefined {
  const key = node.childForFieldName('name');
  return key ? memberName(node, key) : undefined;
}

/** Importing a type runs nothing, so it does not make a test the file's test. */
function sourceOf(node: SyntaxNode): string[] {
  const source = node.childForFieldName('source');
  return source && !/^(import|export)\s+type\s+(?!from\b)/.test(node.text) ? [stringValue(source)] : [];
}

function findOtherImports(root: SyntaxNode): string[] {
  return [...root.tree.text.matchAll(/\b(?:require|import)\s*\(/g)].flatMap(({ index }) => {
    const callee = root.namedDescendantForIndex(index);
    const call = callee.type === 'identifier' || callee.type === 'import' ? callee.parent : null;
    return (call && moduleLoadedBy(call)) ?? [];
  });
}

function isCode(statement: SyntaxNode): boolean {
  if (NOT_CODE.has(statement.type)) return false;
  if (statement.type === 'export_statement') {
    const inner = statement.childForFieldName('declaration') ?? statement.childForFieldName('value');
    return inner !== null && inner.type !== 'identifier' && isCode(inner);
  }
  const inner = statement.type === 'expression_statement' ? statement.firstNamedChild : statement;
  if (inner?.type === 'internal_module') return partsOf(inner.childForFieldName('body')).some(isCode);
  return inner?.type !== 'string';
}

export const syntax: Syntax = {
  parse,
  nodes,
  functions: {
    function_declaration: declaredName,
    generator_function_declaration: declaredName,
    function_expression: expressionName,
    generator_function: expressionName,
    arrow_function: (node) => boundName(node),
    method_definition: methodName,
    class_static_block: () => 'static',
  },
  scopes: {
    class_declaration: declaredName,
    abstract_class_declaration: declaredName,
    class: expressionName,
    internal_module: declaredName,
  },
  nameOrphan,
  exposureIn,
  findRoutes,
  decisions: onePathEach(
    'if_statement',
    'ternary_expression',
    ...nodes.loops,
    'switch_case',
    'catch_clause',
    ...LOGICAL_OPERATORS,
  ),
  imports: { import_statement: sourceOf, import_require_clause: sourceOf, export_statement: sourceOf },
  importsOnlyAtTop: true,
  findOtherImports,
  keywords: {
    ...spelledOut(...LOGICAL_OPERATORS),
    function_declaration: 'function',
    function_expression: 'function',
    if_statement: 'if',
    generator_function_declaration: '*',
    generator_function: '*',
    arrow_function: '=>',
    class_static_block: 'static',
    class_declaration: 'class',
    abstract_class_declaration: 'abstract',
    class: 'class',
    internal_module: 'namespace',
    ternary_expression: '?',
    for_statement: 'for',
    for_in_statement: 'for',
    while_statement: 'while',
    do_statement: 'while',
    switch_case: 'switch',
    catch_clause: 'catch',
    import_statement: 'import',
    import_require_clause: 'require',
    export_statement: 'from',
  },
  isCode,
  findTests,
};
