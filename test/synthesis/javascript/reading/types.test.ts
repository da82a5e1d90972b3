import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import { parseFile } from '../../../../src/languages/parse.ts';
import { survey } from '../../../../src/languages/syntax/survey.ts';
import { Signatures } from '../../../../src/synthesis/languages/javascript/reading/signatures.ts';
import { Sources } from '../../../../src/synthesis/languages/javascript/reading/sources.ts';
import { Sandbox } from '../../../support/sandbox.ts';

/** A shape in TypeScript's notation. `~` marks an abridged record. */
function show(shape) {
  const field = ({ name, optional, shape: own }) => `${name}${optional ? '?' : ''}: ${show(own)}`;
  const forms = {
    literal: ({ value }) =>
      value.call?.callee.path.join('.') ?? JSON.stringify(value.value) ?? value.text ?? value.kind,
    union: ({ options }) => options.map(show).join(' | '),
    list: ({ of = 'Array', item }) => `${of}<${show(item)}>`,
    tuple: ({ items }) => `[${items.map(show).join(', ')}]`,
    record: ({ fields, rest, abridged }) =>
      `${abridged ? '~' : ''}{${[...fields.map(field), ...(rest ? [`*: ${show(rest)}`] : [])].join(', ')}}`,
    instance: ({ type }) => `new ${type}`,
    code: ({ of }) => of,
  };
  return forms[shape.kind]?.(shape) ?? shape.kind;
}

/** The first parameter of each function that is named `f` and a number. `installed` is only in the user's tree. */
async function parametersIn(name, files, installed = {}) {
  const [{ root }, { root: origin }] = [Sandbox.repository(files), Sandbox.repository({ ...files, ...installed })];
  const file = await parseFile(name, files[name]);
  const view = { project: { repository: { root } }, snapshot: { files: Object.keys(files).map((path) => ({ path })) } };
  const signatures = new Signatures(new Sources(root, file, view), { root, origin });
  return survey(file)
    .functions.filter(({ symbol }) => /^f\d+$/.test(symbol))
    .map(({ node }) => signatures.of(node))
    .map(({ parameters: [{ shape, optional, rest }], guessed }) =>
      [rest && '...', show(shape), optional && ' (optional)', guessed.length > 0 && ' (cast)'].filter(Boolean).join(''),
    );
}

const DEPENDENCY = {
  'node_modules/schemas/package.json': '{ "name": "schemas", "types": "index.d.ts" }',
  'node_modules/schemas/index.d.ts': `export interface Retry { times: number }
export declare class Client { host: string }
export declare function schema<T>(sample: T): { output: T };
export type Infer<S extends { output: unknown }> = S['output'];`,
};

test('TypeScript types give the shapes of inputs', async () => {
  const cases = [
    ['ReturnType<typeof blank>', '{points: number, member: boolean}'],
    ['Retry', '{times: number}'],
    ['Infer<typeof user>', '{name: string}'],
    ['Client', 'never'],
    ['Partial<Omit<Parcel, "note">>', '{grams?: number}'],
    ['Parcel', '{grams: number, note?: string | null}'],
    ['keyof Chain', '"id" | "next"'],
    ['Record<"a" | "b", number>', '{a: number, b: number}'],
    ['Record<K, number>', '{*: number}'],
    ['ReadonlyMap<string, Set<Date>>', 'Map<[string, Set<date>]>'],
    ['readonly [number, string?, ...boolean[]]', '[number, string]'],
    ['Zone', 'Zone.Home | Zone.Abroad'],
    ['Hidden', '4 | 5 (cast)'],
    ['Money | null', 'new Money | null'],
    ['T', '{grams: number, note?: string | null}'],
    ['keyof T', '"grams" | "note"'],
    ['U[]', 'Array<any>'],
    ['Parcel & { id: 1 }', '{grams: number, note?: string | null, id: 1}'],
    ['number & { brand: "cents" }', 'number (cast)'],
    ['`id-${number}`', 'string (cast)'],
    ['Chain', '~{id?: number}'],
    ['{ a(): void; b(): void; c(): void; d(): void }', 'never'],
    ['Promise<number>', 'never'],
    ['(text: string) => Promise<boolean>', 'function'],
    ['Missing | Buffer | URL', 'Buffer | URL'],
  ];
  const source = `import { Client, type Infer, type Retry, schema } from 'schemas';
import { Money, type Parcel, Zone } from '@/model';
const blank = () => ({ points: 0, member: false });
const user = schema({ name: 'Zoë 🙂' });
enum Hidden { A = 4, B }
interface Chain { id: number; next: Chain }
${cases.map(([type], at) => `export function f${at}<T extends Parcel, K extends string, U>(x: ${type}) {}`).join('\n')}
export const f99: (parcel: Pick<Parcel, 'grams'>) => void = (x) => {};`;
  const files = {
    'tsconfig.json': '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
    'tsconfig.app.json': '{ "extends": "./base.json", "include": ["src"] }',
    'base.json': '{ "compilerOptions": { "lib": ["es2020"], "paths": { "@/*": ["./src/*"] } } }',
    'src/model.ts': `export interface Parcel { grams: number; note?: string | null }
export enum Zone { Home, Abroad }
export class Money { cents = 0 }`,
    'src/a.ts': source,
  };
  const shapes = [...cases.map(([, shape]) => shape), '{grams: number}'];
  expect(await parametersIn('src/a.ts', files, DEPENDENCY)).toEqual(shapes);
});

test('JSDoc gives them too, as it is written in practice', async () => {
  const cases = [
    ['{Number} x', 'number'],
    ['{int|bool} x', 'number | boolean'],
    ['{*} x', 'any'],
    ['{Array.<String>} x', 'Array<string>'],
    ['{array} x', 'Array<any>'],
    ['{Object} x', '{*: any}'],
    ['{Object.<string, number>} x', '{*: number}'],
    ['{?string} x', 'string | null'],
    ['{string=} x', 'string (optional)'],
    ['{string} [renamed]', 'string (optional)'],
    ['{Object} x\n * @param {number} [x.limit]', '{limit?: number}'],
    ['{Object[]} x\n * @param {string} x[].name', 'Array<{name: string}>'],
    ['{Point} x', '{across: number}'],
    ['{Money} x', 'new Money'],
    ['{Legacy} x', 'new Legacy'],
    ['{Bare} x', 'any (cast)'],
    ['{function} x', 'function'],
    ['{function(string): number} x', 'function'],
    ['{Missing} x', 'any (cast)'],
  ];
  const source = `const Money = require('./money');
/** @typedef {Object} Point
 * @property {number} across */
function Bare() {}
function Legacy() { this.count = 0; }
${cases.map(([tag], at) => `/**\n * @param ${tag}\n */\nfunction f${at}(x) {}`).join('\n')}
/*
 * @param {...number} x
 */
function f99(...x) {}`;
  const files = { 'a.js': source, 'money.js': 'module.exports = class Money {};' };
  expect(await parametersIn('a.js', files)).toEqual([...cases.map(([, shape]) => shape), '...number']);
});

test("JSDoc's `Object` gets the fields that the code reads, whatever else it does with it", async () => {
  const source = `/** @param {Object=} x */\nfunction f0(x) { return typeof x === 'number' ? x : x.limit * 2; }`;
  expect(await parametersIn('a.js', { 'a.js': source })).toEqual(['{limit?: number, *: any} (optional)']);
});

describe("the project's own compiler", () => {
  const real = JSON.stringify(createRequire(import.meta.url).resolve('typescript'));
  test.each([
    ['is used', '5.4.0', 'a.ts', true],
    ['is passed over where it is native', '7.0.2', 'a.ts', false],
    ['is not loaded for JavaScript without types', '5.4.0', 'a.js', false],
  ])('%s', async (title, version, name, isLoaded) => {
    const compiler = {
      'node_modules/typescript/package.json': JSON.stringify({ version }),
      'node_modules/typescript/index.js': `globalThis.loadedFor = '${title}'; module.exports = require(${real});`,
    };
    const files = { [name]: `export function f0(x${name === 'a.ts' ? ': number' : ''}) { return x * 2; }` };
    expect(await parametersIn(name, files, compiler)).toEqual(['number']);
    expect(globalThis.loadedFor === title).toBe(isLoaded);
  });
});
