import { ANY, type Shape, type Slot, unionOf } from './shapes.ts';

/** What one use of a value says about it. `weak` counts only where nothing else is known. `absent` means that the code provides for no value. */
export type Clue = Shape | { kind: 'weak'; shape: Shape } | { kind: 'absent' };

export const NUMBER: Shape = { kind: 'number' };
export const STRING: Shape = { kind: 'string' };
export const ABSENT: Clue = { kind: 'absent' };
export const weak = (shape: Shape): Clue => ({ kind: 'weak', shape });
export const listOf = (item: Shape): Shape => ({ kind: 'list', item });
export const withField = (name: string, shape: Shape): Shape => ({
  kind: 'record',
  fields: [{ name, shape, optional: true }],
});

export function combined(name: string, clues: Clue[]): Slot {
  const strong = clues.filter((clue) => clue.kind !== 'weak' && clue.kind !== 'absent');
  const shapes = strong.length > 0 ? strong : clues.flatMap((clue) => (clue.kind === 'weak' ? [clue.shape] : []));
  return { name, shape: joined(shapes), optional: clues.includes(ABSENT) };
}

/** All the clues about lists describe one list, and those about records one record. */
function joined(all: Shape[]): Shape {
  const shapes = all.flatMap((shape) => (shape.kind === 'union' ? shape.options : shape.kind === 'any' ? [] : [shape]));
  const items = shapes.flatMap((shape) => (shape.kind === 'list' ? [shape.item] : []));
  const records = shapes.filter((shape) => shape.kind === 'record');
  const slots = records.flatMap(({ fields }) => fields);
  const fields = [...new Set(slots.map(({ name }) => name))].map((name) => ({
    name,
    shape: joined(slots.filter((slot) => slot.name === name).map(({ shape }) => shape)),
    optional: true,
  }));
  const rest = records.findLast((record) => record.rest)?.rest;
  const others = shapes.filter(({ kind }) => kind !== 'list' && kind !== 'record');
  if (items.length > 0) others.push(listOf(joined(items)));
  if (records.length > 0) others.push({ kind: 'record', fields, ...(rest && { rest }) });
  return others.length > 0 ? unionOf(others) : ANY;
}
