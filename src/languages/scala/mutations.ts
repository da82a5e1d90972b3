import { MARKER, calleeOf, change, conditionOf, forced, insertion, removed, replacing } from '../mutations/changes.ts';
import type { Change, MutationRules, Patch } from '../mutations/rules.ts';
import { bothWays, flipped, nextNumber, otherOperator, otherText, swapped, withoutSign } from '../mutations/tokens.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, partsOf } from '../syntax/reading.ts';
import { BLOCKS, nodes } from './nodes.ts';

const METHODS = bothWays(
  'min max',
  'exists forall',
  'filter filterNot',
  'isEmpty nonEmpty',
  'take drop',
  'startsWith endsWith',
  'toUpperCase toLowerCase',
);
const CANARY = `if ("".isEmpty) throw new IllegalStateException("${MARKER}")`;
const EMPTY_VALUES: [RegExp, string][] = [
  [/^(Int|Long|Double|Float|BigDecimal|BigInt)$/, '0'],
  [/^String$/, '""'],
  [/^Boolean$/, 'false'],
  [/^Option\[/, 'None'],
  [/^(List|Seq)\[/, 'Nil'],
];

function infix(node: SyntaxNode): Change[] {
  const token = node.childForFieldName('operator');
  // On collections `++` has no opposite that every one of them knows.
  return token?.text === '++' ? [] : [...otherOperator(token), ...swapped('boundary', token, bothWays('to until'))];
}

function returned(definition: SyntaxNode): Change[] {
  const body = definition.childForFieldName('body');
  const value = body && BLOCKS.includes(body.type) ? partsOf(body).at(-1) : body;
  const empty = EMPTY_VALUES.find(([type]) => type.test(fieldText(definition, 'return_type') ?? ''))?.[1];
  return empty ? change('return', value, empty) : [];
}

function throws(node: SyntaxNode): boolean {
  return node.type === 'throw_expression' || /^(require|assert|sys\.error)$/.test(calleeOf(node));
}

function effect(node: SyntaxNode): Change[] {
  const isStatement = BLOCKS.includes(node.parent?.type ?? '') && partsOf(node.parent).at(-1) !== node;
  return isStatement ? removed(node, 'locally(())', throws(node) ? 'error' : 'statement') : [];
}

function canary(body: SyntaxNode): Patch {
  const first = BLOCKS.includes(body.type) ? partsOf(body)[0] : undefined;
  if (!first) return replacing(body, `{ ${CANARY}; ${body.text} }`);
  return insertion(first.startIndex, `${CANARY}\n${' '.repeat(first.startPosition.column)}`);
}

export const mutations: MutationRules = {
  ...nodes,
  changes: {
    infix_expression: infix,
    prefix_expression: withoutSign,
    if_expression: (node) => forced(conditionOf(node), 'false', 'true'),
    guard: (node) => forced(conditionOf(node), 'false', 'true'),
    while_expression: (node) => forced(conditionOf(node), 'false'),
    field_expression: (node) => swapped('operator', node.childForFieldName('field'), METHODS),
    function_definition: returned,
    throw_expression: (node) => change('error', partsOf(node)[0], 'new Exception()'),
    call_expression: effect,
    assignment_expression: effect,
    boolean_literal: flipped,
    integer_literal: nextNumber,
    floating_point_literal: nextNumber,
    string: (node) => otherText(node, /%[-+#\d.]*[a-z]/g),
    interpolated_string_expression: (node) => (/^[sf]"/.test(node.text) ? change('literal', node, '""') : []),
  },
  inert: ['annotation', 'import_declaration', 'literal_type', 'type_definition'],
  throws,
  canary,
  breaker: `\n) ${MARKER}\n`,
};
