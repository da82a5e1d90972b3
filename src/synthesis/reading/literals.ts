// The values that a project's code spells out, from which inputs are drawn.
import type { SyntaxNode } from '../../languages/parse.ts';
import { partsOf } from '../../languages/syntax/reading.ts';
import type { Subject } from '../model/subject.ts';
import { type Field, listValue, stringValue, type Value } from '../model/values.ts';
import { nodesWith, type Notation, operatorOf, takenApart, unwrapped } from './notation.ts';

const MAX_CONSTANT = 60;
const MAX_SAMPLE = 120;
const MAX_SAMPLES = 300;

type LookUp = (node: SyntaxNode) => Value | undefined;

/** The value of an expression that is written out in full. `lookUp` is asked about every other part. */
export function literalIn(notation: Notation, written?: SyntaxNode | null, lookUp?: LookUp): Value | undefined {
  if (!written) return undefined;
  const node = unwrapped(notation, written);
  return spelledOut(notation, node, lookUp) ?? lookUp?.(node);
}

function spelledOut(notation: Notation, node: SyntaxNode, lookUp?: LookUp): Value | undefined {
  const { role, first } = takenApart(notation, node);
  if (role === 'list') {
    const items = partsOf(node).map((item) => literalIn(notation, item, lookUp));
    return items.every((item) => item !== undefined) ? listValue(items, notation.containers?.[node.type]) : undefined;
  }
  if (role === 'record') {
    const fields = partsOf(node).map((pair) => fieldIn(notation, pair, lookUp));
    return fields.every((field) => field !== undefined) ? { kind: 'record', fields } : undefined;
  }
  if (role !== 'unary' || operatorOf(node) !== '-') return notation.scalarOf(node);
  const operand = literalIn(notation, first);
  return operand?.kind === 'number' && /^[\dI]/.test(operand.text)
    ? { ...operand, text: `-${operand.text}` }
    : undefined;
}

function fieldIn(notation: Notation, pair: SyntaxNode, lookUp?: LookUp): Field | undefined {
  const { role, first, second } = takenApart(notation, pair);
  if (role !== 'pair' || !first) return undefined;
  const isBare = first.type === notation.bareKey || (notation.bareKey && /^\d/.test(first.text));
  const name = isBare ? first.text : textIn(notation, first);
  const value = literalIn(notation, second, lookUp);
  return name !== undefined && value ? [name, value] : undefined;
}

export function textIn(notation: Notation, node: SyntaxNode | undefined): string | undefined {
  const value = literalIn(notation, node);
  return value?.kind === 'string' ? value.value : undefined;
}

/** The short literals that a file has in a test's table, gives to fields and variables, or holds a field against. */
export function samplesIn(notation: Notation, root: SyntaxNode | undefined): Field[] {
  if (!root) return [];
  const cells = nodesWith(notation, root, 'function').flatMap((fn) => notation.rowsOf?.(fn).flat() ?? []);
  const named = (name: string | undefined, node: SyntaxNode | undefined): Field[] => {
    const value = name && /^[\w$]+$/.test(name) && literalIn(notation, node);
    return value ? [[name, value]] : [];
  };
  const held = nodesWith(notation, root, 'pair', 'assignment', 'operation').flatMap((holder): Field[] => {
    if (holder.text.length > MAX_SAMPLE) return [];
    const { role, first, second } = takenApart(notation, holder);
    if (role === 'pair') return [fieldIn(notation, holder)].filter((field) => field !== undefined);
    if (role === 'assignment') return named(first?.text, second);
    const field = takenApart(notation, first);
    const isCompared = field.role === 'member' && /^[!=]==?$/.test(operatorOf(holder));
    return isCompared && textIn(notation, second) !== undefined ? named(field.second?.text, second) : [];
  });
  return [...cells.flatMap(([name, cell]) => named(name, cell)), ...held.slice(0, MAX_SAMPLES)];
}

/** The literals that input might be held against, and the file's regular expressions. */
export function constantsIn(notation: Notation, root: SyntaxNode): Pick<Subject, 'constants' | 'patterns'> {
  const keys = notation.bareKey ? nodesWith(notation, root, 'pair').flatMap((pair) => pair.firstNamedChild ?? []) : [];
  const written = [...nodesWith(notation, root, 'scalar'), ...keys.filter(({ type }) => type === notation.bareKey)];
  const constants = written.flatMap((node) => {
    if (node.text.length > MAX_CONSTANT || notation.isProse(node)) return [];
    const isSigned = takenApart(notation, node.parent).role === 'unary';
    const value =
      node.type === notation.bareKey ? stringValue(node.text) : literalIn(notation, isSigned ? node.parent : node);
    return value?.kind === 'number' || value?.kind === 'string' ? [{ value, line: node.line }] : [];
  });
  const patterns = nodesWith(notation, root, 'scalar', 'call').flatMap((node) => {
    const source = notation.patternOf(node);
    return source ? [{ source, line: node.line }] : [];
  });
  return { constants, patterns };
}
