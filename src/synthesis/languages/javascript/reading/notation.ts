import { stringValue as textOf, WRAPPERS } from '../../../../languages/javascript/expressions.ts';
import { FUNCTIONS } from '../../../../languages/javascript/nodes.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { fieldText } from '../../../../languages/syntax/reading.ts';
import { NULL, numberValue, stringValue, UNDEFINED, type Value } from '../../../model/values.ts';
import { literalIn } from '../../../reading/literals.ts';
import { all, type Notation } from '../../../reading/notation.ts';

const WORDS: Record<string, Value> = {
  true: { kind: 'boolean', value: true },
  false: { kind: 'boolean', value: false },
  null: NULL,
  undefined: UNDEFINED,
  NaN: numberValue(NaN),
  Infinity: numberValue(Infinity),
};

export const notation: Notation = {
  roles: {
    ...all(['number', 'string', 'template_string', 'regex'], 'scalar'),
    ...all(FUNCTIONS, 'function', 'parameters', 'parameter'),
    ...all([...WRAPPERS, 'await_expression'], 'wrapper'),
    ...all(['binary_expression', 'augmented_assignment_expression'], 'operation'),
    ...all(['unary_expression', 'update_expression'], 'unary'),
    array: ['list'],
    object: ['record'],
    pair: ['pair'],
    call_expression: ['call', 'function', 'arguments'],
    new_expression: ['call', 'constructor', 'arguments'],
    spread_element: ['spread'],
    member_expression: ['member', 'object', 'property'],
    subscript_expression: ['index', 'object', 'index'],
    variable_declarator: ['assignment', 'name', 'value'],
    assignment_expression: ['assignment'],
  },
  scalarOf,
  patternOf: (node) => (node.type === 'regex' ? fieldText(node, 'pattern') : undefined),
  isProse,
  attributeOf(holder) {
    const attribute = holder?.type === 'jsx_expression' ? holder.parent : holder;
    return attribute?.type === 'jsx_attribute' ? attribute.firstNamedChild?.text : undefined;
  },
  bareKey: 'property_identifier',
  allowsExtraArguments: true,
  shows: 'console.log',
};

export const codeValue = (text: string, of = 'function'): Value => ({ kind: 'code', text, of });
export const literalOf = (node?: SyntaxNode | null): Value | undefined => literalIn(notation, node);

function scalarOf(node: SyntaxNode): Value | undefined {
  const { type, text } = node;
  if (Object.hasOwn(WORDS, text)) return WORDS[text];
  if (type === 'number')
    return text.endsWith('n') ? codeValue(text, 'bigint') : numberValue(Number(text.replaceAll('_', '')));
  if (type === 'string' || (type === 'template_string' && !text.includes('${'))) return stringValue(textOf(node));
  if (type === 'regex') return codeValue(text, 'pattern');
  if (/^new Date\((['"])[\dTZ:.-]+\1\)$/.test(text)) return codeValue(text, 'date');
  return /^Math\.(?!random)[a-z]\w+$/.test(text) ? codeValue(text) : undefined;
}

function isProse(literal: SyntaxNode): boolean {
  const { type, parent } = literal;
  if (type === notation.bareKey) return literal.closest('return_statement') !== null;
  return (
    literal.closest(['throw_statement', 'import_statement']) !== null ||
    (type === 'string' && /^(subscript_expression|expression_statement|export_statement)$/.test(parent?.type ?? '')) ||
    parent?.text.startsWith('typeof ') ||
    fieldText(parent?.parent, 'function') === 'require'
  );
}
