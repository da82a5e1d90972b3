// The pieces that each language's table is made of.
import type { SyntaxNode } from '../syntax/node.ts';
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

export function removed(statement: SyntaxNode, text: string, kind: MutationKind = 'statement'): Change[] {
  return change(kind, statement, text, '');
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
  return (call.firstNamedChild?.text ?? '').slice(-200).replace(/\s+/g, '');
}
