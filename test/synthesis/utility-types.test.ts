import { expect, test } from 'vitest';
import { containerOf, keysOf, lookedUp } from '../../src/synthesis/languages/javascript/reading/compound-types.ts';

const [NUMBER, STRING] = [{ kind: 'number' }, { kind: 'string' }];
const literal = (value) => ({ kind: 'literal', value: { kind: 'string', value } });
const either = (...names) => ({ kind: 'union', options: names.map(literal) });
const [GRAMS, ZONE] = [
  { name: 'grams', shape: NUMBER },
  { name: 'zone', shape: STRING },
];
const PARCEL = { kind: 'record', fields: [GRAMS, ZONE] };

test.each([
  ['ReadonlySet', [STRING], { kind: 'list', item: STRING, of: 'Set' }],
  ['Map', [STRING, NUMBER], { kind: 'list', item: { kind: 'tuple', items: [STRING, NUMBER] }, of: 'Map' }],
  ['Partial', [PARCEL], { fields: [{ optional: true }, { optional: true }] }],
  ['Pick', [PARCEL, literal('zone')], { fields: [ZONE] }],
  ['Omit', [PARCEL, literal('zone')], { fields: [GRAMS] }],
  ['Exclude', [either('a', 'b', 'c'), literal('b')], either('a', 'c')],
  ['Record', [either('grams', 'cents'), NUMBER], { fields: [GRAMS, { name: 'cents', shape: NUMBER }] }],
  ['Record', [STRING, NUMBER], { fields: [], rest: NUMBER }],
])("TypeScript's %s gives the shape of an input (%#)", (name, shapes, shape) => {
  expect(containerOf(name, shapes)).toMatchObject(shape);
});

test('keyof lists the fields, and an index picks one', () => {
  expect(keysOf(PARCEL)).toEqual(either('grams', 'zone'));
  expect(lookedUp(PARCEL, literal('grams'))).toEqual(NUMBER);
  expect(lookedUp({ kind: 'list', item: STRING }, NUMBER)).toEqual(STRING);
  expect(lookedUp(PARCEL, literal('colour'))).toBeUndefined();
});
