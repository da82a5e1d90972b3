// javac refuses unreachable code, a variable that may be unassigned, and a `catch` for what is never thrown. It lets
// `if (false)` pass, so these changes keep the code that they switch off.
import {
  MARKER,
  bypassed,
  calleeOf,
  change,
  conditionOf,
  forced,
  insertion,
  removed,
  replacing,
  withoutOperands,
} from '../mutations/changes.ts';
import type { Change, MutationRules, Patch } from '../mutations/rules.ts';
import { bothWays, flipped, nextNumber, otherOperator, otherText, swapped, withoutSign } from '../mutations/tokens.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, partsOf } from '../syntax/reading.ts';
import { hasModifier, simpleTypeName } from './modifiers.ts';
import { ANNOTATIONS, BLOCKS, FUNCTIONS, TRIES, nodes } from './nodes.ts';
import { schemata } from './schemata.ts';
import { bindsPattern, isText, variableOf } from './variables.ts';

const METHODS = bothWays('startsWith endsWith', 'toUpperCase toLowerCase', 'anyMatch allMatch', 'isBefore isAfter');
const MATH = bothWays('min max', 'floor ceil');
const CHECKS = /(^|\.)(requireNonNull|check(Argument|State|NotNull)|orElseThrow)$|^(Assert|Validate)\.\w+$/;
const CANARY = `throw new java.lang.Error("${MARKER}");`;
const EMPTY_VALUES: [RegExp, string[]][] = [
  [/^(boolean|Boolean)$/, ['false', 'true']],
  [/^(int|long|short|byte|char|float|double|Integer)$/, ['0']],
  [/^Long$/, ['0L']],
  [/^Double$/, ['0.0']],
  [/^String$/, ['""']],
  [/^Optional$/, ['java.util.Optional.empty()']],
  [/^(List|Collection|Iterable)$/, ['java.util.Collections.emptyList()']],
  [/^Set$/, ['java.util.Collections.emptySet()']],
  [/^Map$/, ['java.util.Collections.emptyMap()']],
];

/** None for a lambda, whose type is not written. */
function emptyValuesOf(fn: SyntaxNode | null): string[] {
  if (fn?.type !== 'method_declaration') return [];
  const type = simpleTypeName(`${fieldText(fn, 'type')}${fieldText(fn, 'dimensions') ?? ''}`);
  return type === 'void' ? [''] : (EMPTY_VALUES.find(([names]) => names.test(type))?.[1] ?? ['null']);
}

function returned(statement: SyntaxNode): Change[] {
  const [value] = partsOf(statement);
  if (!value || /^(true|false)$|_literal$/.test(value.type)) return [];
  const isCaught = statement.closest([...TRIES, ...FUNCTIONS])?.type.startsWith('try');
  return emptyValuesOf(statement.closest(FUNCTIONS)).flatMap((empty) => {
    const reads = empty.replace('java.util.', '');
    return change('return', value, isCaught ? `true ? ${empty} : (${value.text})` : empty, reads);
  });
}

/** Whether the code after it relies on its running: it assigns a variable, or binds a pattern's name. */
function declaresSomething(expression: SyntaxNode | null | undefined): boolean {
  return (
    bindsPattern(expression) ||
    (expression?.descendantsOfType('assignment_expression').some(isFirstAssignment) ?? false)
  );
}

function isFirstAssignment(assignment: SyntaxNode): boolean {
  const target = assignment.childForFieldName('left');
  const variable = target && fieldText(assignment, 'operator') === '=' ? variableOf(target) : undefined;
  if (!variable || variable.value) return false;
  return variable.declaration.type === 'local_variable_declaration' || hasModifier(variable.declaration, 'final');
}

function decided(node: SyntaxNode): Change[] {
  const condition = conditionOf(node);
  return declaresSomething(condition) ? [] : forced(condition, 'false', 'true');
}

/** A constant `false` would make the body unreachable, and anything but a constant `true` lets the loop end. */
function neverEntered(loop: SyntaxNode): Change[] {
  const condition = conditionOf(loop);
  if (condition?.type === 'true' || declaresSomething(condition)) return [];
  return change('condition', condition, 'Boolean.FALSE', 'false');
}

function binary(node: SyntaxNode): Change[] {
  const token = node.childForFieldName('operator');
  if (/^(&&|\|\|)$/.test(token?.text ?? '') && declaresSomething(node)) return [];
  if (isText(node)) return [];
  return [...otherOperator(token, { '>>>': '<<' }), ...withoutOperands(node, { '&&': 'true', '||': 'false' })];
}

function switchedOff(statement: SyntaxNode, kind: Change['kind'] = 'statement'): Change[] {
  const off = `if (false) { ${statement.text} }`;
  return removed(statement, BLOCKS.includes(statement.parent?.type ?? '') ? off : `{ ${off} }`, kind);
}

function effect(statement: SyntaxNode): Change[] {
  const [expression] = partsOf(statement);
  // After an arrow, it may be the value of its switch.
  if (!expression || statement.parent?.type === 'switch_rule' || declaresSomething(expression)) return [];
  if (expression.type === 'method_invocation')
    return switchedOff(statement, throws(expression) ? 'error' : 'statement');
  return fieldText(expression, 'operator') === '=' ? switchedOff(statement) : [];
}

function jump(statement: SyntaxNode): Change[] {
  const around = statement.closest(['if_statement', 'switch_expression', ...nodes.loops]);
  const isOptional = around?.type === 'if_statement' && !around.childForFieldName('alternative');
  return isOptional && !declaresSomething(conditionOf(around)) ? switchedOff(statement) : [];
}

function otherException(statement: SyntaxNode): Change[] {
  const [error] = partsOf(statement);
  if (error?.type !== 'object_creation_expression' || fieldText(error, 'type') === 'RuntimeException') return [];
  const isCaught = statement.closest([...TRIES, ...FUNCTIONS])?.type.startsWith('try');
  return isCaught && !statement.closest('catch_clause') ? [] : change('error', error, 'new RuntimeException()');
}

function called(call: SyntaxNode): Change[] {
  const [name, owner] = [call.childForFieldName('name'), call.childForFieldName('object')];
  if (owner?.text === 'Math') return swapped('operator', name, MATH);
  const tidies = /^(trim|strip)$/.test(name?.text ?? '') && fieldText(call, 'arguments') === '()';
  return tidies ? bypassed(call, owner) : swapped('operator', owner && name, METHODS);
}

function throws(node: SyntaxNode): boolean {
  return node.type === 'throw_statement' || (node.type === 'method_invocation' && CHECKS.test(calleeOf(node)));
}

/** No test can tell a collection's first capacity, or should hold a serial number. */
function number(node: SyntaxNode): Change[] {
  const holder = node.parent?.type === 'unary_expression' ? node.parent.parent : node.parent;
  const sized = holder?.type === 'argument_list' ? fieldText(holder.parent, 'type') : undefined;
  const isIdle = /^(StringBu(ild|ff)er|Array(List|Deque)|\w*Hash(Map|Set))$/.test(simpleTypeName(sized));
  return isIdle || (holder && declaredName(holder) === 'serialVersionUID') ? [] : nextNumber(node);
}

function truth(node: SyntaxNode): Change[] {
  const holder = node.parent?.type === 'parenthesized_expression' ? node.parent.parent : node.parent;
  return nodes.loops.includes(holder?.type ?? '') ? [] : flipped(node);
}

function canary(body: SyntaxNode): Patch {
  if (!BLOCKS.includes(body.type)) return replacing(body, `{ ${CANARY} }`);
  const chained = partsOf(body).find(({ type }) => type === 'explicit_constructor_invocation');
  return insertion(chained?.endIndex ?? body.startIndex + 1, ` if (true) { ${CANARY} }`);
}

export const mutations: MutationRules = {
  ...nodes,
  changes: {
    binary_expression: binary,
    assignment_expression: (node) => (isText(node) ? [] : otherOperator(node.childForFieldName('operator'))),
    update_expression: (node) => otherOperator(node.children.find(({ isNamed }) => !isNamed)),
    unary_expression: (node) =>
      bindsPattern(node) || /_literal$/.test(node.lastNamedChild?.type ?? '') ? [] : withoutSign(node),
    if_statement: decided,
    ternary_expression: decided,
    while_statement: neverEntered,
    for_statement: neverEntered,
    do_statement: neverEntered,
    method_invocation: called,
    return_statement: returned,
    throw_statement: otherException,
    expression_statement: effect,
    break_statement: jump,
    continue_statement: jump,
    true: truth,
    false: truth,
    decimal_integer_literal: number,
    decimal_floating_point_literal: number,
    string_literal: (node) =>
      node.text.startsWith('"""') ? change('literal', node, '""') : otherText(node, /%[-+#,\d.$]*[a-zA-Z%]/g),
  },
  inert: [...ANNOTATIONS, 'annotation_type_declaration', 'switch_label', 'assert_statement'],
  throws,
  canary,
  skip(body) {
    const [empty] = emptyValuesOf(body.parent);
    if (empty === undefined || partsOf(body).length === 0) return undefined;
    return insertion(body.startIndex + 1, ` if (true) { return ${empty}; }`);
  },
  schemata,
  breaker: `\n) ${MARKER}\n`,
};
