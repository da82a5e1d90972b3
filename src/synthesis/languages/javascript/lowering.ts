// TypeScript that sucrase does not compile, rewritten so that it does.
import type { SyntaxNode } from '../../../languages/parse.ts';
import { declaredName, partsOf } from '../../../languages/syntax/reading.ts';
import { insertion, type Wrap } from '../../../languages/mutations/wraps.ts';

const VALUES = /^(\w*function_declaration|\w*class_declaration|enum_declaration|internal_module)$/;

const replacement = (start: number, end: number, text = ''): Wrap => ({ start, end, text, before: '', after: '' });

/** `wraps`, with those that turn namespaces into objects and take decorators away. */
export function lowered(root: SyntaxNode, wraps: Wrap[]): Wrap[] {
  if (!/\bnamespace\s|^\s*@\w/m.test(root.tree.text)) return wraps;
  const removals = root.descendantsOfType('decorator').map((node) => replacement(node.startIndex, node.endIndex));
  const isKept = ({ start, end }: Wrap): boolean => !removals.some((gone) => gone.start < start && end <= gone.end);
  return [...wraps.filter(isKept), ...removals, ...root.descendantsOfType('internal_module').flatMap(asObject)];
}

/** A decorator may change what its method does, so without it the method is not worth calling. */
export function decoratedMethodsIn(root: SyntaxNode): string[] {
  const methods = /^\s*@\w/m.test(root.tree.text) ? root.descendantsOfType('method_definition') : [];
  return methods
    .filter((method) => [method.previousNamedSibling, method.firstNamedChild].some((one) => one?.type === 'decorator'))
    .flatMap((method) => declaredName(method) ?? []);
}

function asObject(namespace: SyntaxNode): Wrap[] {
  const name = declaredName(namespace) ?? '';
  const body = namespace.childForFieldName('body');
  const exports = partsOf(body).filter(({ type }) => type === 'export_statement');
  const holdsValues = exports.some((statement) => valuesDeclaredBy(statement).length > 0);
  if (!body || !holdsValues || name.includes('.') || namespace.closest('ambient_declaration')) return [];
  const statement = /^(export|expression)_statement$/.test(namespace.parent?.type ?? '') ? namespace.parent : undefined;
  const { parent, startIndex } = statement ?? namespace;
  const isMerged = partsOf(parent).some((one) => one.startIndex < startIndex && valuesDeclaredBy(one).includes(name));
  const opening = `${isMerged ? ';' : `var ${name} = {};`} (function (${name}) `;
  return [
    replacement(isMerged && parent?.type === 'program' ? startIndex : namespace.startIndex, body.startIndex, opening),
    insertion(body.endIndex, `)(${name});`),
    ...exports.flatMap((one) => [
      replacement(one.startIndex, one.startIndex + 'export'.length),
      insertion(
        body.endIndex - 1,
        valuesDeclaredBy(one)
          .map((value) => `;${name}.${value} = ${value};`)
          .join(''),
      ),
    ]),
  ];
}

function valuesDeclaredBy(statement: SyntaxNode): string[] {
  if (/^(export_statement|expression_statement|lexical_declaration|variable_declaration)$/.test(statement.type))
    return partsOf(statement).flatMap(valuesDeclaredBy);
  const name = VALUES.test(statement.type) || statement.type === 'variable_declarator' ? declaredName(statement) : '';
  return name && /^[\w$]+$/.test(name) ? [name] : [];
}
