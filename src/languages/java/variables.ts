// As much of a name's declaration as one file shows. A mutant that does not compile costs a build.
import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, partsOf } from '../syntax/reading.ts';
import { lineageOf } from '../traits/rules.ts';
import { simpleTypeName } from './modifiers.ts';
import { CLASS_BODIES } from './nodes.ts';

export interface Variable {
  /** The field, local declaration, parameter or loop that holds its type and modifiers. */
  declaration: SyntaxNode;
  value: SyntaxNode | null;
}

const GIVES_TEXT =
  /^(toString|format(ted)?|substring|trim|strip|repeat|concat|join|name|to(Upper|Lower)Case|lineSeparator|get\w*(Name|Message|String|Path|Text))$/;

/** For a name, or a field of `this`. */
export function variableOf(use: SyntaxNode): Variable | undefined {
  const isField = fieldText(use, 'object') === 'this';
  const name = isField ? fieldText(use, 'field') : use.text;
  for (const scope of lineageOf(use)) {
    if (isField && !CLASS_BODIES.includes(scope.type)) continue;
    for (const declaration of [scope, ...partsOf(scope.childForFieldName('parameters')), ...partsOf(scope)]) {
      const declarator = declaratorsOf(declaration).find((each) => declaredName(each) === name);
      if (declarator) return { declaration, value: declarator.childForFieldName('value') };
    }
  }
  return undefined;
}

function declaratorsOf(node: SyntaxNode): SyntaxNode[] {
  if (/^(formal_parameter|enhanced_for_statement)$/.test(node.type)) return [node];
  return /^(field|constant|local_variable)_declaration$/.test(node.type) ? node.childrenForFieldName('declarator') : [];
}

/** Whether the expression is seen to be a string. */
export function isText(node: SyntaxNode | null | undefined, depth = 0): boolean {
  if (!node || depth > 200) return false;
  const either = (...fields: string[]): boolean =>
    fields.some((field) => isText(node.childForFieldName(field), depth + 1));
  switch (node.type) {
    case 'parenthesized_expression':
      return isText(partsOf(node)[0], depth + 1);
    case 'binary_expression':
    case 'assignment_expression':
      return /^\+/.test(fieldText(node, 'operator') ?? '') && either('right', 'left');
    case 'ternary_expression':
      return either('consequence', 'alternative');
    case 'method_invocation':
      return returnsText(node);
    case 'identifier':
    case 'field_access':
      return holdsText(variableOf(node), depth);
    default:
      return node.type === 'string_literal';
  }
}

function holdsText(variable: Variable | undefined, depth: number): boolean {
  const type = simpleTypeName(fieldText(variable?.declaration, 'type'));
  return type === 'var' ? isText(variable?.value, depth + 20) : type === 'String';
}

function returnsText(call: SyntaxNode): boolean {
  const name = declaredName(call) ?? '';
  const own = partsOf(call.closest(CLASS_BODIES)).find((member) => declaredName(member) === name);
  return own ? fieldText(own, 'type') === 'String' : GIVES_TEXT.test(name) || fieldText(call, 'object') === 'String';
}

/** Whether it holds a pattern such as `x instanceof Cart cart`, whose name is in scope only where the match is certain. */
export function bindsPattern(node: SyntaxNode | null | undefined): boolean {
  if (!node?.text.includes('instanceof')) return false;
  return node
    .descendantsOfType('instanceof_expression')
    .some((test) => test.childForFieldName('name') ?? test.childForFieldName('pattern'));
}
