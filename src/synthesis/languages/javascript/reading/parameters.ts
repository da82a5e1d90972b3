// What a parameter takes where its type, its default and its use each tell a part.
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { alternativesOf, ANY, NEVER, type Shape, shapeOf, type Slot, unionOf } from '../../../model/shapes.ts';
import { CALLBACK_NAMES, untypedCallback } from './callbacks.ts';
import { literalOf } from './notation.ts';

export const OPTIONS_NAMES = /^(options|opts|settings)$/;

export interface Parameter {
  /** Its name, or the pattern that takes it apart. */
  binding: SyntaxNode;
  annotation: SyntaxNode | null;
  fallback: SyntaxNode | null;
  rest: boolean;
}

export function parameterOf(node: SyntaxNode): Parameter {
  const pattern = node.childForFieldName('pattern') ?? node.childForFieldName('left') ?? node;
  const rest = pattern.type === 'rest_pattern';
  return {
    binding: (rest && pattern.firstNamedChild) || pattern,
    annotation: node.childForFieldName('type'),
    fallback: node.childForFieldName('value') ?? node.childForFieldName('right'),
    rest,
  };
}

/** For a parameter with no written type. */
export function inferred(fallback: SyntaxNode | null, { name, shape: used }: Slot, isTyped: boolean): Shape {
  const value = literalOf(fallback);
  const byDefault = value ? shapeOf(value) : ANY;
  if (byDefault.kind === 'any') return used.kind === 'any' ? byName(name, isTyped) : used;
  if (isTyped || used.kind === 'any') return byDefault;
  const isVague = byDefault.kind === used.kind && /^(record|list)$/.test(used.kind);
  return unionOf([used, isVague ? NEVER : byDefault]);
}

function byName(name: string, isTyped: boolean): Shape {
  if (OPTIONS_NAMES.test(name)) return { kind: 'record', fields: [] };
  return CALLBACK_NAMES.test(name) ? untypedCallback(name, isTyped) : ANY;
}

/** `Object` and `Array` say less than the code's use of them does. So does `*`, but TypeScript's `unknown` is meant. */
export function refined(stated: Shape, used: Shape, isAnnotation: boolean): Shape {
  if (stated.kind === 'any' && used.kind !== 'any')
    return isAnnotation ? { kind: 'union', options: [used, ANY] } : used;
  const read = alternativesOf(used).find((option) => option.kind === 'record');
  if (read && stated.kind === 'record' && stated.fields.length === 0 && stated.rest?.kind === 'any')
    return { ...read, rest: ANY };
  if (stated.kind === 'list' && used.kind === 'list')
    return { ...stated, item: refined(stated.item, used.item, isAnnotation) };
  return stated;
}
