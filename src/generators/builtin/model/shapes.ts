import { keyOf, type Value } from './values.ts';

/** What a parameter takes, as far as its type, its default or its use tells. */
export type Shape =
  | { kind: 'any' | 'string' | 'boolean' }
  | { kind: 'number'; whole?: boolean }
  | { kind: 'literal'; value: Value }
  | { kind: 'union'; options: Shape[] }
  | { kind: 'list'; item: Shape; of?: string }
  | { kind: 'tuple'; items: Shape[]; of?: string }
  /** `rest` is the shape of fields under any other name. */
  | { kind: 'record'; fields: Slot[]; rest?: Shape }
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
  const flat = shapes.flatMap((shape) => (shape.kind === 'union' ? shape.options : [shape]));
  const options = [...new Map(flat.map((shape) => [keyOf(shape), shape])).values()].filter(
    ({ kind }) => kind !== 'never',
  );
  return options.length > 1 ? { kind: 'union', options } : (options[0] ?? NEVER);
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

export function fits(value: Value, shape: Shape): boolean {
  switch (shape.kind) {
    case 'any':
      return true;
    case 'never':
      return false;
    case 'literal':
      return keyOf(value) === keyOf(shape.value);
    case 'union':
      return shape.options.some((option) => fits(value, option));
    case 'number':
      return value.kind === 'number' && (!shape.whole || /^-?\d+$/.test(value.text));
    case 'list':
      return value.kind === 'list' && value.of === shape.of && value.items.every((item) => fits(item, shape.item));
    case 'tuple':
      return (
        value.kind === 'list' &&
        value.items.length === shape.items.length &&
        value.items.every((item, at) => fits(item, shape.items[at] as Shape))
      );
    case 'record':
      return (
        value.kind === 'record' &&
        shape.fields.every((slot) => slot.optional || value.fields.some(([name]) => name === slot.name)) &&
        value.fields.every(([name, field]) => fits(field, fieldSlot(shape, name).shape))
      );
    case 'instance':
      return value.kind === 'made' && value.type === shape.type;
    case 'code':
      return shape.samples.some((sample) => keyOf(sample) === keyOf(value));
    default:
      return value.kind === shape.kind;
  }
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
