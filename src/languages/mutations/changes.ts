// The pieces that each language's table is made of.
import type { SyntaxNode } from '../syntax/node.ts';
import { partsOf } from '../syntax/reading.ts';
import type { Change, MutationKind, Patch } from './rules.ts';

export const MARKER = 'heal canary';

export function change(
  kind: MutationKind,
  node: SyntaxNode | null | undefined,
  text: string,
  reads?: string,
): Change[] {
  return node ? [{ kind, node, text, reads }] : [];
}

export function forced(condition: SyntaxNode | null | undefined, ...values: string[]): Change[] {
  return values.flatMap((value) => change('condition', condition, value));
}

/** The same for compilers that refuse a name which is no longer used. */
export function forcedInPlace(condition: SyntaxNode | null | undefined, ...values: boolean[]): Change[] {
  const forcing = (value: boolean): string => `${value} ${value ? '||' : '&&'} (${condition?.text})`;
  return values.flatMap((value) => change('condition', condition, forcing(value), String(value)));
}

/**
 * Each operand of an `and` or an `or` in a decision stops counting, as if its author had forgotten it. `neutral` has
 * the value that does that for each operator.
 */
export function withoutOperands(operation: SyntaxNode, neutral: Partial<Record<string, string>>): Change[] {
  const valueFor = (node: SyntaxNode | null): string | undefined =>
    neutral[node?.childForFieldName('operator')?.text ?? ''];
  const value = valueFor(operation);
  let whole = operation;
  while (whole.parent && (valueFor(whole.parent) || /^(parenthesized|unary|not)_/.test(whole.parent.type)))
    whole = whole.parent;
  const decides =
    isField(whole, 'condition') || whole.parent?.type === 'if_clause' || whole.previousSibling?.type === 'if';
  const operands = ['left', 'right'].flatMap((field) => operation.childForFieldName(field) ?? []);
  return operands.flatMap((operand) =>
    value && decides && !valueFor(operand) ? [{ kind: 'condition', node: operand, text: value }] : [],
  );
}

/** A call that only converts or tidies a value gives way to the value. It may be there to prevent a crash. */
export function bypassed(call: SyntaxNode, value: SyntaxNode | null | undefined): Change[] {
  const isAtom = /identifier|call|member|attribute|subscript|parenthesized/.test(value?.type ?? '');
  return value && call.parent?.type !== 'expression_statement'
    ? [{ kind: 'operator', node: call, text: isAtom ? value.text : `(${value.text})`, crashes: true }]
    : [];
}

export function removed(statement: SyntaxNode, text: string, kind: MutationKind = 'statement'): Change[] {
  return change(kind, statement, text, '');
}

/** The error's class, which is in `field`, becomes the plainest there is. Or the statement becomes `nothing`. */
export function otherError(statement: SyntaxNode, field: string, plainest: string, nothing: string): Change[] {
  const name = partsOf(statement)[0]?.childForFieldName(field);
  return [...(name?.text === plainest ? [] : change('error', name, plainest)), ...removed(statement, nothing, 'error')];
}

/** Without the brackets, or the statement, that a grammar puts around it. */
export function conditionOf(node: SyntaxNode): SyntaxNode | null | undefined {
  const condition = node.childForFieldName('condition');
  // A `for (;;)` has an empty statement in its place.
  return /^(parenthesized_expression|(expression|empty)_statement)$/.test(condition?.type ?? '')
    ? partsOf(condition)[0]
    : condition;
}

export function insertion(at: number, replacement: string): Patch {
  return { start: at, end: at, replacement };
}

export function replacing(node: SyntaxNode, replacement: string): Patch {
  return { start: node.startIndex, end: node.endIndex, replacement };
}

export function isField(node: SyntaxNode, field: string): boolean {
  return node.parent?.childForFieldName(field) === node;
}

/** Everything of a call before its arguments, without blank space. */
export function calleeOf(call: SyntaxNode): string {
  // Java's grammar has no node for the callee, which ends with the method's name.
  const last = call.childForFieldName('name') ?? call.firstNamedChild;
  const callee = last ? call.tree.text.slice(call.firstNamedChild?.startIndex, last.endIndex) : '';
  return callee.slice(-200).replace(/\s+/g, '');
}
