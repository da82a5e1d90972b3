import { stringValue, unwrap } from '../../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { declaredName, partsOf } from '../../../../languages/syntax/reading.ts';
import { isAbsent, numberValue, type Value } from '../../../model/values.ts';
import { literalOf } from './literals.ts';
import { ANY, alternativesOf, fits, NEVER, type Shape, type Slot, unionOf } from '../../../model/shapes.ts';

const withFields = (shape: Shape, change: (fields: Slot[]) => Slot[]): Shape =>
  shape.kind === 'record' ? { ...shape, fields: change(shape.fields) } : shape;

function without(shape: Shape, isExcluded: (value: Value) => boolean): Shape {
  return unionOf(alternativesOf(shape).filter((option) => option.kind !== 'literal' || !isExcluded(option.value)));
}

function recordOf(keys: Shape, shape: Shape): Shape {
  const fields = namesIn(keys).map((name) => ({ name, shape }));
  return { kind: 'record', fields, ...(fields.length === 0 && { rest: shape }) };
}

const GENERICS: [names: RegExp, build: (first: Shape, second: Shape) => Shape][] = [
  [/^(Array|ReadonlyArray|Iterable|ArrayLike)$/, (item) => ({ kind: 'list', item })],
  [/^(Readonly)?Set$/, (item) => ({ kind: 'list', item, of: 'Set' })],
  [/^(Readonly)?Map$/, (key, value) => ({ kind: 'list', item: { kind: 'tuple', items: [key, value] }, of: 'Map' })],
  [/^Partial$/, (shape) => withFields(shape, (fields) => fields.map((slot) => ({ ...slot, optional: true })))],
  [/^Required$/, (shape) => withFields(shape, (fields) => fields.map((slot) => ({ ...slot, optional: false })))],
  [/^Pick$/, (shape, keys) => withFields(shape, (fields) => fields.filter(({ name }) => namesIn(keys).includes(name)))],
  [
    /^Omit$/,
    (shape, keys) => withFields(shape, (fields) => fields.filter(({ name }) => !namesIn(keys).includes(name))),
  ],
  [/^(Readonly|NoInfer|Awaited)$/, (shape) => shape],
  [/^Exclude$/, (shape, excluded) => without(shape, (value) => fits(value, excluded))],
  [/^NonNullable$/, (shape) => without(shape, isAbsent)],
  [/^Record$/, recordOf],
];

/** The generic types that the language brings. */
export function containerOf(name: string, [first = ANY, second = ANY]: Shape[]): Shape | undefined {
  return GENERICS.find(([names]) => names.test(name))?.[1](first, second);
}

/** What is all of these at once. */
export function merged(shapes: Shape[]): Shape {
  if (shapes.some(({ kind }) => kind === 'never')) return NEVER;
  const other = shapes.find(({ kind }) => kind !== 'record' && kind !== 'any');
  // An array is no record of further fields.
  const needsMore = shapes.some(
    (shape) =>
      shape.kind === 'record' && shape.fields.some(({ name, optional }) => !optional && !(name in Array.prototype)),
  );
  if (other?.kind === 'list' && needsMore) return NEVER;
  if (other)
    return other.kind === 'union'
      ? unionOf(other.options.map((option) => merged([option, ...shapes.filter((one) => one !== other)])))
      : other;
  const records = shapes.filter((shape) => shape.kind === 'record');
  const fields = new Map(records.flatMap((record) => record.fields).map((slot) => [slot.name, slot]));
  return { ...Object.assign({ kind: 'record' }, ...records), fields: [...fields.values()] };
}

/** Its members by name where `module` exports it, and otherwise their values. */
export function enumShape(node: SyntaxNode, module?: string): Shape {
  const type = declaredName(node) ?? '';
  const values = partsOf(node.childForFieldName('body')).map((member, at): Value => {
    if (module === undefined) return literalOf(member.childForFieldName('value')) ?? numberValue(at);
    const path = [type, stringValue(member.childForFieldName('name') ?? member)];
    return { kind: 'made', type, call: { callee: { kind: 'constant', module, path }, args: [] } };
  });
  return unionOf(values.map(literalShape));
}

const literalShape = (value: Value): Shape => ({ kind: 'literal', value });

/** `typeof TABLE`, read as if it were written `as const`. */
export function shapeOfConstant(written: SyntaxNode): Shape | undefined {
  const node = unwrap(written);
  const inner = (part: SyntaxNode | null): Shape => (part && shapeOfConstant(part)) ?? NEVER;
  if (node.type === 'array') return { kind: 'tuple', items: partsOf(node).map(inner) };
  if (node.type === 'object') {
    const members = partsOf(node).filter(({ type }) => type !== 'spread_element');
    const nameOf = (member: SyntaxNode): string =>
      stringValue(member.childForFieldName('key') ?? member.childForFieldName('name') ?? member);
    return {
      kind: 'record',
      fields: members.map((member) => ({ name: nameOf(member), shape: inner(member.childForFieldName('value')) })),
    };
  }
  const value = literalOf(node);
  return value && literalShape(value);
}

/** `keyof T`. */
export function keysOf(shape: Shape): Shape | undefined {
  if (shape.kind !== 'record') return undefined;
  return shape.rest
    ? { kind: 'string' }
    : unionOf(shape.fields.map(({ name }) => literalShape({ kind: 'string', value: name })));
}

/** `T[K]`. */
export function lookedUp(holder: Shape, key: Shape): Shape | undefined {
  if (holder.kind === 'union') return unionOf(holder.options.map((option) => lookedUp(option, key) ?? NEVER));
  if (holder.kind === 'list') return holder.item;
  if (holder.kind === 'tuple') return unionOf(holder.items);
  if (holder.kind !== 'record') return undefined;
  const fields = holder.fields.filter(({ name }) => namesIn(key).includes(name));
  return fields.length > 0 ? unionOf(fields.map(({ shape }) => shape)) : holder.rest;
}

function namesIn(shape: Shape): string[] {
  if (shape.kind === 'union') return shape.options.flatMap(namesIn);
  return shape.kind === 'literal' && shape.value.kind === 'string' ? [shape.value.value] : [];
}
