import {
  MARKER,
  bypassed,
  change,
  conditionOf,
  forced,
  insertion,
  isField,
  otherError,
  removed,
  replacing,
  withoutOperands,
} from '../mutations/changes.ts';
import type { Change, MutationRules } from '../mutations/rules.ts';
import { bothWays, flipped, nextNumber, otherOperator, otherText, swapped, withoutSign } from '../mutations/tokens.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { isDocstring, partsOf } from '../syntax/reading.ts';
import { moduleLoadedBy } from './expressions.ts';
import { nodes } from './nodes.ts';
import { schemata } from './schemata.ts';
import { trace } from './trace.ts';

const OPERATORS = { ...bothWays('=== !==', '&&= ||='), '**': '*', '>>>': '<<', '??=': '&&=' };
const METHODS = bothWays(
  'min max',
  'floor ceil',
  'some every',
  'startsWith endsWith',
  'toUpperCase toLowerCase',
  'trimStart trimEnd',
  'indexOf lastIndexOf',
);
const TIDIES = /^(trim|filter|slice|sort|toSorted|reverse|replace|replaceAll)$/;
/** Compilers cannot see that this always throws, so the code after it is still reachable. */
const CANARY = `if (String(1)) throw new Error('${MARKER}');`;

const operator = (node: SyntaxNode): Change[] => otherOperator(node.childForFieldName('operator'), OPERATORS);

function binary(node: SyntaxNode): Change[] {
  const left = node.childForFieldName('left');
  // `??` may not be mixed with the other logical operators, so its fallback is dropped.
  return node.childForFieldName('operator')?.text === '??' && left
    ? change('operator', node, left.text)
    : [...operator(node), ...withoutOperands(node, { '&&': 'true', '||': 'false' })];
}

function called(call: SyntaxNode): Change[] {
  const callee = call.childForFieldName('function');
  const method = callee?.childForFieldName('property');
  const isTidying = TIDIES.test(method?.text ?? '');
  return [
    ...swapped('operator', method, METHODS),
    ...(isTidying ? bypassed(call, callee?.childForFieldName('object')) : []),
  ];
}

function returned(value: SyntaxNode | undefined | null): Change[] {
  return /^(undefined|true|false|number|string|statement_block)$/.test(value?.type ?? '')
    ? []
    : change('return', value, 'undefined');
}

function effect(statement: SyntaxNode): Change[] {
  const hasEffect =
    /^(call|await|assignment|yield)_expression$/.test(statement.firstNamedChild?.type ?? '') ||
    statement.text.startsWith('delete ');
  return hasEffect && !/^super\s*\(/.test(statement.text) && !isField(statement, 'initializer')
    ? removed(statement, '{}')
    : [];
}

function text(node: SyntaxNode): Change[] {
  const { parent } = node;
  const call = parent?.type === 'arguments' ? parent.parent : null;
  const isName = isField(node, 'key') || isField(node, 'name') || (call !== null && moduleLoadedBy(call) !== undefined);
  const isSyntax =
    parent?.type === 'expression_statement' ||
    parent?.type === 'call_expression' ||
    /^typeof\b/.test(parent?.text ?? '');
  return isName || isSyntax ? [] : otherText(node);
}

export const mutations: MutationRules = {
  ...nodes,
  changes: {
    binary_expression: binary,
    augmented_assignment_expression: operator,
    update_expression: operator,
    unary_expression: withoutSign,
    optional_chain: (node) => [
      { kind: 'operator', node, text: node.parent?.type === 'member_expression' ? '.' : '', crashes: true },
    ],
    if_statement: (node) => forced(conditionOf(node), 'false', 'true'),
    ternary_expression: (node) => forced(conditionOf(node), 'false', 'true'),
    while_statement: (node) => forced(conditionOf(node), 'false'),
    do_statement: (node) => forced(conditionOf(node), 'false'),
    for_statement: (node) => forced(conditionOf(node), 'false'),
    call_expression: called,
    return_statement: (node) => returned(partsOf(node)[0]),
    arrow_function: (node) => returned(node.childForFieldName('body')),
    throw_statement: (node) => otherError(node, 'constructor', 'Error', '{}'),
    expression_statement: effect,
    break_statement: (node) => removed(node, '{}'),
    continue_statement: (node) => removed(node, '{}'),
    true: flipped,
    false: flipped,
    number: nextNumber,
    string: text,
    template_string: text,
  },
  inert: [
    'import_statement',
    'decorator',
    'type_annotation',
    'type_arguments',
    'type_parameters',
    'literal_type',
    'type_alias_declaration',
    'interface_declaration',
    'ambient_declaration',
  ],
  throws: (node) => node.type === 'throw_statement',
  canary: (body) =>
    body.type === 'statement_block'
      ? insertion(body.startIndex + 1, ` ${CANARY}`)
      : replacing(body, `{ ${CANARY} return ${body.text}; }`),
  skip(body) {
    const first = partsOf(body).find((statement) => !isDocstring(statement));
    return body.type === 'statement_block' && first ? insertion(first.startIndex, 'return; ') : undefined;
  },
  schemata,
  trace,
  breaker: `\n;${CANARY}\n`,
};
