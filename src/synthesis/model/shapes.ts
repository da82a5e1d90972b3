import { type Field, keyOf, type Value } from './values.ts';

/** What a parameter takes, as far as its type, its default or its use tells. */
export type Shape =
  | { kind: 'any' | 'string' | 'boolean' }
  | { kind: 'number'; whole?: boolean }
  | { kind: 'literal'; value: Value }
  | { kind: 'union'; options: Shape[] }
  | { kind: 'list'; item: Shape; of?: string }
  | { kind: 'tuple'; items: Shape[]; of?: string }
  /** `rest` is the shape of fields under any other name. An `abridged` one asks for less than its type does. */
  | { kind: 'record'; fields: Slot[]; rest?: Shape; abridged?: true }
  /** An object that the project's own code has to make. */
  | { kind: 'instance'; type: string }
  /** A sort of value that only the language can write, such as `function` or `date`, with some to try. */
  | { kind: 'code'; of: string; samples: Value[] }
  /** Nothing that the generator can make. */
  | { kind: 'never' };

/** A parameter or a field. */
export interface Slot {
  name: string;
  shape: Shape;
  optional?: boolean;
  /** An optional field that input starts out with, and loses only if the code does not need it. */
  usual?: boolean;
  /** It takes all the remaining arguments, each of this shape. */
  rest?: boolean;
  /** It is passed by name. If it is optional, `undefined` leaves it out wherever it stands. */
  keyword?: boolean;
}

export const ANY: Shape = { kind: 'any' };
export const NEVER: Shape = { kind: 'never' };

export function unionOf(shapes: Shape[]): Shape {
  const flat = shapes.flatMap(alternativesOf);
  const options = [...new Map(flat.map((shape) => [keyOf(shape), shape])).values()].filter(
    ({ kind }) => kind !== 'never',
  );
  return options.length > 1 ? { kind: 'union', options } : (options[0] ?? NEVER);
}

export function alternativesOf(shape: Shape): Shape[] {
  return shape.kind === 'union' ? shape.options : [shape];
}

/** The part of a shape whose values have all that the type asks for. */
export function unabridged(shape: Shape): Shape {
  switch (shape.kind) {
    case 'union':
      return unionOf(shape.options.map(unabridged));
    case 'list':
      return { ...shape, item: unabridged(shape.item) };
    case 'tuple':
      return { ...shape, items: shape.items.map(unabridged) };
    case 'record': {
      const fields = shape.fields.map((slot) => ({ ...slot, shape: unabridged(slot.shape) }));
      return shape.abridged ? NEVER : { ...shape, fields, rest: shape.rest && unabridged(shape.rest) };
    }
    default:
      return shape;
  }
}

export function shapeOf(value: Value): Shape {
  switch (value.kind) {
    case 'number':
    case 'string':
    case 'boolean':
      return { kind: value.kind };
    case 'list': {
      const item = value.items.length > 0 ? unionOf(value.items.map(shapeOf)) : ANY;
      return { kind: 'list', item, ...(value.of && { of: value.of }) };
    }
    case 'record': {
      const fields = value.fields.map(([name, field]) => ({ name, shape: shapeOf(field), optional: true }));
      return { kind: 'record', fields, rest: ANY };
    }
    case 'code':
      return { kind: 'code', of: value.of, samples: [value] };
    case 'made':
      return { kind: 'instance', type: value.type };
    default:
      return ANY;
  }
}

const FITS: { [Kind in Shape['kind']]: (value: Value, shape: Shape & { kind: Kind }) => boolean } = {
  any: () => true,
  never: () => false,
  string: (value) => value.kind === 'string' || (value.kind === 'path' && value.isText),
  boolean: ({ kind }) => kind === 'boolean',
  number: (value, { whole }) => value.kind === 'number' && (!whole || /^-?\d+$/.test(value.text)),
  literal: (value, shape) => keyOf(value) === keyOf(shape.value),
  union: (value, { options }) => options.some((option) => fits(value, option)),
  list: (value, shape) => value.kind === 'list' && itemsFit(value, shape),
  tuple: (value, shape) => value.kind === 'list' && itemsFit(value, shape),
  record: (value, shape) => value.kind === 'record' && fieldsFit(value.fields, shape),
  instance: (value, { type }) => value.kind === 'made' && value.type === type,
  code: (value, { samples, of }) =>
    value.kind === 'path' ? of === 'Path' : samples.some((sample) => keyOf(sample) === keyOf(value)),
};

export function fits(value: Value, shape: Shape): boolean {
  return (FITS[shape.kind] as (value: Value, shape: Shape) => boolean)(value, shape);
}

function itemsFit({ items, of }: Value & { kind: 'list' }, shape: Shape & { kind: 'list' | 'tuple' }): boolean {
  if (shape.kind === 'list') return of === shape.of && items.every((item) => fits(item, shape.item));
  return items.length === shape.items.length && items.every((item, at) => fits(item, shape.items[at] as Shape));
}

function fieldsFit(fields: Field[], shape: Shape & { kind: 'record' }): boolean {
  const isHollow = fields.length === 0 && shape.fields.some(({ usual }) => usual);
  return (
    !isHollow &&
    shape.fields.every((slot) => slot.optional || fields.some(([name]) => name === slot.name)) &&
    fields.every(([name, field]) => fits(field, fieldSlot(shape, name).shape))
  );
}

export function fieldSlot(shape: Shape & { kind: 'record' }, name: string): Slot {
  return shape.fields.find((slot) => slot.name === name) ?? { name, shape: shape.rest ?? NEVER, optional: true };
}

/** The parameter that takes the argument at `index`. */
export function slotAt(parameters: Slot[], index: number): Slot {
  const last = parameters.at(-1);
  return parameters[index] ?? (last?.rest ? last : { name: '', shape: NEVER, optional: true });
}

export function fitsSlot(value: Value, slot: Slot): boolean {
  return (slot.optional === true && value.kind === 'undefined') || fits(value, slot.shape);
}

export const isLeftOut = (value: Value, { keyword, optional }: Slot): boolean =>
  value.kind === 'undefined' && keyword === true && optional === true;

export const requiredCount = (parameters: Slot[]): number =>
  parameters.findLastIndex((slot) => !slot.optional && !slot.rest) + 1;

export const canBeFilled = (parameters: Slot[]): boolean =>
  parameters.every(({ shape, optional, rest }) => shape.kind !== 'never' || optional || rest);
