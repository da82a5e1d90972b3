// A crate may deny warnings, so these changes keep the code that they switch off.
import {
  MARKER,
  calleeOf,
  change,
  forcedInPlace,
  insertion,
  isField,
  removed,
  replacing,
} from '../mutations/changes.ts';
import type { Change, MutationRules } from '../mutations/rules.ts';
import { bothWays, flipped, nextNumber, otherOperator, otherText, swapped, withoutSign } from '../mutations/tokens.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, partsOf } from '../syntax/reading.ts';
import { nodes } from './nodes.ts';
import { schemata } from './schemata.ts';

const METHODS = bothWays(
  'min max',
  'any all',
  'floor ceil',
  'starts_with ends_with',
  'is_some is_none',
  'is_ok is_err',
  'to_uppercase to_lowercase',
  'checked_add checked_sub',
  'saturating_add saturating_sub',
  'wrapping_add wrapping_sub',
);
const HAS_DEFAULT =
  /^(bool|char|[iu](\d+|size)|f(32|64)|String|\(\)|&('\w+ )?(str|\[.*\])|(Option|Vec|VecDeque|(Hash|BTree)(Map|Set))<.*>)$/s;
const FAILING = /^(panic|unreachable|bail|ensure|(debug_)?assert(_eq|_ne)?)$/;
const ORDERS = ['Less', 'Greater', 'Equal'];
const CANARY = `if true { panic!("${MARKER}") }`;

const operator = (node: SyntaxNode): Change[] => otherOperator(node.childForFieldName('operator'));
const throws = (node: SyntaxNode | null): boolean => node?.type === 'macro_invocation' && FAILING.test(calleeOf(node));

function binary(node: SyntaxNode): Change[] {
  // After a cast, `<` would open type arguments.
  const afterCast = node.firstNamedChild?.type === 'type_cast_expression';
  return operator(node).filter(({ text }) => !afterCast || !/^<<?$/.test(text));
}

function branch(node: SyntaxNode, ...values: boolean[]): Change[] {
  const condition = node.childForFieldName('condition');
  return condition?.type.startsWith('let_') ? [] : forcedInPlace(condition, ...values);
}

/** The expressions that may give `node` its value. */
function endsOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  if (!node) return [];
  if (node.type === 'expression_statement' && node.text.endsWith(';')) return [];
  if (/^(block|else_clause|expression_statement|unsafe_block)$/.test(node.type)) return endsOf(partsOf(node).at(-1));
  if (node.type === 'if_expression')
    return ['consequence', 'alternative'].flatMap((field) => endsOf(node.childForFieldName(field)));
  if (node.type !== 'match_expression')
    return /^(return|loop)_expression$|_(item|declaration)$/.test(node.type) || throws(node) ? [] : [node];
  return partsOf(node.childForFieldName('body')).flatMap((arm) => endsOf(arm.childForFieldName('value')));
}

/** A value that any function with this result can give. */
function plainValueOf(type: SyntaxNode): string | undefined {
  if (/\bimpl\b/.test(type.text)) return undefined;
  if (/^((std|core)::)?(cmp::)?Ordering$/.test(type.text)) return `${type.text}::Equal`;
  const success = /Result$/.test(fieldText(type, 'type') ?? '')
    ? partsOf(type.childForFieldName('type_arguments'))[0]
    : undefined;
  if (!HAS_DEFAULT.test((success ?? type).text)) return undefined;
  return success ? 'Ok(Default::default())' : 'Default::default()';
}

function returned(owner: SyntaxNode | null, expression: SyntaxNode | null | undefined): Change[] {
  const type = owner?.childForFieldName('return_type');
  const other = type && plainValueOf(type);
  if (!type || !other) return [];
  return endsOf(expression)
    .filter((value) => !/_literal$|^scoped_identifier$/.test(value.type) && !/^(None|Ok\(\(\)\))$/.test(value.text))
    .flatMap((value) =>
      change(
        value.text.startsWith('Err(') ? 'error' : 'return',
        value,
        `{ let _: ${type.text} = ${value.text}; ${other} }`,
        other,
      ),
    );
}

function effect(statement: SyntaxNode): Change[] {
  const expression = statement.firstNamedChild;
  const stores = expression?.type === 'assignment_expression' && expression.firstNamedChild?.type !== 'identifier';
  const acts = /^(call_expression|try_expression|await_expression|macro_invocation)$/.test(expression?.type ?? '');
  // What follows a panic may rely on never being reached.
  if (!(stores || acts) || !statement.text.endsWith(';') || /^(panic|unreachable|bail|todo)!/.test(statement.text))
    return [];
  return removed(statement, `if false { ${statement.text} }`, throws(expression) ? 'error' : 'statement');
}

/** A variant without fields becomes another of its enum that the file names. */
function otherVariant(node: SyntaxNode): Change[] {
  const [, owner, name] = /(\w+)::([A-Z]\w*[a-z]\w*)$/.exec(node.text) ?? [];
  const holder = node.parent?.type ?? '';
  if (
    owner === undefined ||
    /pattern|scoped_|struct_expression/.test(holder) ||
    isField(node, 'function') ||
    isField(node, 'pattern')
  )
    return [];
  const scope = owner === 'Self' ? (node.closest('impl_item')?.text ?? '') : node.tree.text;
  const named = [...scope.matchAll(new RegExp(`\\b${owner}::([A-Z]\\w*[a-z]\\w*)\\b(?=\\s*([,;)}|]|=>))`, 'g'))].map(
    ([, each]) => each,
  );
  const isOrder = owner === 'Ordering' && ORDERS.includes(name ?? '');
  const other = (isOrder ? ORDERS : named).find((each) => each !== name);
  return other ? change('literal', node.childForFieldName('name'), other) : [];
}

function number(node: SyntaxNode): Change[] {
  const { parent } = node;
  const isLength = parent?.childForFieldName('length') === node;
  return isLength || node.previousSibling?.text === '.' ? [] : nextNumber(node);
}

export const mutations: MutationRules = {
  ...nodes,
  changes: {
    binary_expression: binary,
    compound_assignment_expr: operator,
    unary_expression: withoutSign,
    range_expression: (node) =>
      partsOf(node).length === 2 ? swapped('boundary', node.children[1], bothWays('.. ..=')) : [],
    if_expression: (node) => branch(node, false, true),
    while_expression: (node) => branch(node, false),
    match_pattern: (node) => branch(node, false, true),
    call_expression: (node) => swapped('operator', node.firstNamedChild?.childForFieldName('field'), METHODS),
    function_item: (node) => returned(node, node.childForFieldName('body')),
    return_expression: (node) => returned(node.closest(['function_item', 'closure_expression']), partsOf(node)[0]),
    expression_statement: effect,
    boolean_literal: (node) => (node.closest('match_pattern') ? [] : flipped(node)),
    scoped_identifier: otherVariant,
    integer_literal: number,
    float_literal: number,
    string_literal: (node) => (node.text.startsWith('"') ? otherText(node, /(?<!\\u|\{)\{[^{}]*\}/g) : []),
  },
  inert: [
    'attribute_item',
    'inner_attribute_item',
    'use_declaration',
    'array_type',
    'type_arguments',
    'macro_definition',
    'extern_modifier',
  ],
  throws,
  canary: (body) =>
    body.type === 'block'
      ? insertion(body.startIndex + 1, ` ${CANARY}`)
      : replacing(body, `{ ${CANARY} ${body.text} }`),
  skip(body) {
    const type = body.parent?.childForFieldName('return_type');
    const value = type ? plainValueOf(type) : '';
    const isConstant = /^[^(]*\bconst\b/.test(body.parent?.text.slice(0, 80).replace(/^pub\(.*?\)/, '') ?? '');
    const isSkippable = !isConstant && value !== undefined && body.type === 'block' && partsOf(body).length > 0;
    return isSkippable ? insertion(body.startIndex + 1, ` if true { return ${value}; }`) : undefined;
  },
  schemata,
  breaker: `\ncompile_error!("${MARKER}");\n`,
};
