import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, onePathEach, partsOf } from '../syntax/reading.ts';
import type { Syntax } from '../syntax/syntax.ts';
import { nodes } from './nodes.ts';
import { parse } from './parse.ts';
import { findTests } from './tests.ts';

const VALUES = ['val_definition', 'var_definition'];
const CONTAINER = /^(package_clause|package_object|(class|object|trait|enum)_definition)$/;
const NOT_CODE = /comment$|_declaration$|^(type_definition|enum_case_definitions|self_type)$/;

function valueName(holder: SyntaxNode | null): string | undefined {
  const pattern = holder && VALUES.includes(holder.type) ? holder.childForFieldName('pattern') : null;
  return pattern?.type === 'identifier' ? pattern.text : undefined;
}

/** The cases of a `match` or `catch` are no function. Anywhere else they are one. */
function casesName(node: SyntaxNode): string | undefined | null {
  return /^(match_expression|catch_clause)$/.test(node.parent?.type ?? '') ? null : valueName(node.parent);
}

/** `import a.{B, C => D}, e._` gives `a.B`, `a.C` and `e`. */
function importedNames(declaration: SyntaxNode): string[] {
  const text = declaration.text.replace(/^import|\/\/.*|(=>|\bas\s)\s*\w+|[`\s]/g, '');
  return [...text.matchAll(/([^,{}]+)(?:\{([^}]*)\})?/g)]
    .flatMap(([, path = '', members = '']) => members.split(',').map((member) => path + member))
    .map((name) => name.replace(/^_root_\.|\.([_*]|given)?$/g, ''));
}

function isCode(statement: SyntaxNode): boolean {
  const pending = [statement];
  for (const node of pending) {
    if (CONTAINER.test(node.type)) for (const part of partsOf(node.childForFieldName('body'))) pending.push(part);
    else if (!NOT_CODE.test(node.type)) return true;
  }
  return false;
}

export const syntax: Syntax = {
  parse,
  nodes,
  functions: {
    function_definition: declaredName,
    lambda_expression: (node) => valueName(node.parent?.type === 'block' ? node.parent.parent : node.parent),
    case_block: casesName,
  },
  scopes: {
    class_definition: declaredName,
    object_definition: declaredName,
    trait_definition: declaredName,
    enum_definition: declaredName,
    given_definition: declaredName,
    package_object: declaredName,
  },
  nameOrphan: (node) => valueName(node.closest(VALUES)),
  decisions: {
    ...onePathEach('if_expression', ...nodes.loops, 'guard'),
    case_clause: (node) => (fieldText(node, 'pattern') === '_' && node.parent?.parent?.type !== 'catch_clause' ? 0 : 1),
    operator_identifier: ({ text }) => (text === '&&' || text === '||' ? 1 : 0),
  },
  imports: { import_declaration: importedNames },
  keywords: {
    while_expression: 'while',
    do_while_expression: 'while',
    enum_definition: 'enum',
    given_definition: 'given',
  },
  isCode,
  findTests,
};
