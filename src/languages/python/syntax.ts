import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, onePathEach } from '../syntax/reading.ts';
import type { Syntax } from '../syntax/syntax.ts';
import { importedNames } from './imports.ts';
import { nodes } from './nodes.ts';
import { parse } from './parse.ts';
import { findRoutes } from './routes.ts';
import { findTests } from './tests.ts';

const NOT_CODE = /^(comment|pass_statement|type_alias_statement|(future_)?import(_from)?_statement)$/;
/** A docstring, `__all__` and the like, or imports for a type checker. */
const ONLY_DESCRIBES = /^([rRuU]?['"]|__\w+__\s*[:+=]|if\s+(\w+\.)?TYPE_CHECKING\s*:)/;

/** An overload is a signature, and would take the plain name from the function that runs. */
function functionName(node: SyntaxNode): string | undefined | null {
  const before = node.tree.text.slice(Math.max(node.startIndex - 120, 0), node.startIndex);
  return /@(\w+\.)?overload\b.*\s+(@.*\s+)*$/.test(before) ? null : declaredName(node);
}

function assignedName(holder: SyntaxNode | null): string | undefined {
  const target = holder?.type === 'assignment' ? fieldText(holder, 'left') : undefined;
  return target && /^[\p{L}\d_.]+$/u.test(target) ? target.replace(/^(self|cls)\./, '') : undefined;
}

/** As under `@app.errorhandler(404)` or `@cli.command()`, which hand it to a framework. */
function isRegistered({ parent }: SyntaxNode): boolean {
  const decorators = parent?.type === 'decorated_definition' ? parent.namedChildren.slice(0, -1) : [];
  return decorators.some(({ text }) => /^@(?!(functools|contextlib|typing)\.)\w+\./.test(text));
}

function specifiers(statement: SyntaxNode): string[] {
  return importedNames(statement).map(({ module, member }) => (member ? `${module}:${member}` : module));
}

export const syntax: Syntax = {
  parse,
  nodes,
  functions: { function_definition: functionName, lambda: (node) => assignedName(node.parent) },
  scopes: { class_definition: declaredName },
  nameOrphan: (node) => assignedName(node.closest('assignment')),
  exposureIn: () => isRegistered,
  findRoutes,
  decisions: {
    ...onePathEach(
      'if_statement',
      'elif_clause',
      'conditional_expression',
      ...nodes.loops,
      'except_clause',
      'except_group_clause',
      'boolean_operator',
      'for_in_clause',
      'if_clause',
    ),
    case_clause: (node) => (node.firstNamedChild?.text === '_' ? 0 : 1),
  },
  imports: { import_statement: specifiers, import_from_statement: specifiers },
  keywords: {
    lambda: 'lambda',
    class_definition: 'class',
    elif_clause: 'elif',
    conditional_expression: 'else',
    while_statement: 'while',
    except_clause: 'except',
    except_group_clause: 'except*',
    case_clause: 'case',
  },
  isCode: (statement) => !NOT_CODE.test(statement.type) && !ONLY_DESCRIBES.test(statement.text),
  findTests,
  // Runners collect by file name, so a source's `test_connection` is production code.
  findTestCode: () => [],
};
