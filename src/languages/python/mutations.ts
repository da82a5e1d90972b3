import {
  MARKER,
  bypassed,
  change,
  forced,
  otherError,
  removed,
  replacing,
  withoutOperands,
} from '../mutations/changes.ts';
import type { Change, MutationRules } from '../mutations/rules.ts';
import { bothWays, flipped, nextNumber, otherOperator, otherText, swapped, withoutSign } from '../mutations/tokens.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, isDocstring, partsOf } from '../syntax/reading.ts';
import { nodes } from './nodes.ts';
import { schemata } from './schemata.ts';
import { firstStatement, trace } from './trace.ts';

const OPERATORS = {
  ...bothWays('and or'),
  '//': '*',
  '**': '*',
  in: 'not in',
  'not in': 'in',
  is: 'is not',
  'is not': 'is',
};
const FUNCTIONS = bothWays('min max', 'any all', 'floor ceil', 'startswith endswith', 'upper lower', 'lstrip rstrip');
const CONVERTS = /^(list|tuple|set|sorted|reversed|abs|round|int|float|str)$/;
const TIDIES = /^(strip|replace)$/;
const DECLARATION = /^(__\w+__|TYPE_CHECKING) *[:+]?=|^if ((\w+\.)?TYPE_CHECKING|__name__ *== *.__main__.):/;
const CANARY = `raise RuntimeError("${MARKER}")`;

const operator = (node: SyntaxNode): Change[] => otherOperator(node.childForFieldName('operator'), OPERATORS);
const eitherWay = (condition: SyntaxNode | null | undefined): Change[] => forced(condition, 'False', 'True');

function called(call: SyntaxNode): Change[] {
  const callee = call.childForFieldName('function');
  const method = callee?.childForFieldName('attribute');
  const given = call.childForFieldName('arguments');
  const [first] =
    given?.type === 'argument_list' ? partsOf(given).filter(({ type }) => !/splat|keyword/.test(type)) : [];
  const value = method
    ? TIDIES.test(method.text) && callee?.childForFieldName('object')
    : CONVERTS.test(callee?.text ?? '') && first;
  // As in `self.path = os.fspath(path)`.
  const stored =
    call.parent?.type === 'assignment' && partsOf(given).length === 1 ? fieldText(call.parent, 'left') : undefined;
  const isNormalised = stored !== undefined && stored.replace(/^self\._?/, '') === first?.text;
  return [
    ...swapped('operator', method ?? callee, FUNCTIONS),
    ...bypassed(call, isNormalised ? first : value || undefined),
  ];
}

function returned(value: SyntaxNode | null | undefined): Change[] {
  return /^(none|true|false|integer|float|string)$/.test(value?.type ?? '') ? [] : change('return', value, 'None');
}

function effect(statement: SyntaxNode): Change[] {
  const expression = statement.firstNamedChild;
  // Without the assignment to a plain name, the next use of it would only crash.
  const stores =
    expression?.type === 'assignment' && /^(attribute|subscript)$/.test(expression.firstNamedChild?.type ?? '');
  return stores || /^(call|await|yield)$/.test(expression?.type ?? '') ? removed(statement, 'pass') : [];
}

function text(node: SyntaxNode): Change[] {
  if (node.parent?.type === 'expression_statement' || node.closest('interpolation')) return [];
  return otherText(node, /^\w*f/i.test(node.firstChild?.text ?? '') ? undefined : /%(\(\w+\))?[-+#\d.]*[a-z]/g);
}

export const mutations: MutationRules = {
  ...nodes,
  changes: {
    comparison_operator: (node) =>
      node.childrenForFieldName('operators').flatMap((token) => otherOperator(token, OPERATORS)),
    binary_operator: operator,
    boolean_operator: (node) => [...operator(node), ...withoutOperands(node, { and: 'True', or: 'False' })],
    augmented_assignment: operator,
    not_operator: withoutSign,
    unary_operator: withoutSign,
    if_statement: (node) => eitherWay(node.childForFieldName('condition')),
    elif_clause: (node) => eitherWay(node.childForFieldName('condition')),
    conditional_expression: (node) => eitherWay(partsOf(node)[1]),
    if_clause: (node) => eitherWay(partsOf(node)[0]),
    while_statement: (node) => forced(node.childForFieldName('condition'), 'False'),
    call: called,
    return_statement: (node) => returned(partsOf(node)[0]),
    lambda: (node) => returned(node.childForFieldName('body')),
    raise_statement: (node) => otherError(node, 'function', 'Exception', 'pass'),
    assert_statement: (node) => removed(node, 'pass', 'error'),
    expression_statement: effect,
    delete_statement: (node) => removed(node, 'pass'),
    break_statement: (node) => removed(node, 'pass'),
    continue_statement: (node) => removed(node, 'pass'),
    true: flipped,
    false: flipped,
    integer: nextNumber,
    float: nextNumber,
    string: text,
  },
  inert: ['type', 'decorator', 'type_alias_statement'],
  isDeclaration: ({ type, text }) => /^(expression|if)_statement$/.test(type) && DECLARATION.test(text.slice(0, 80)),
  throws: (node) => node.type === 'raise_statement' || node.type === 'assert_statement',
  canary: (body) => (body.type === 'block' ? firstStatement(body, CANARY) : replacing(body, '1 // 0')),
  skip(body) {
    const acts = partsOf(body).some((each) => !isDocstring(each) && !/^(pass|\.\.\.|return( None)?)$/.test(each.text));
    return body.type === 'block' && acts ? firstStatement(body, 'return') : undefined;
  },
  schemata,
  trace,
  breaker: `\n${CANARY}\n`,
};
