// Kinds of JavaScript and TypeScript that the built-in generator has to load, reach or leave alone.
import { describe, expect, test } from 'vitest';
import { ESM } from './samples.ts';
import { generateIn } from '../support/builtin.ts';
import { Sandbox } from '../support/sandbox.ts';

const project = (files) => Sandbox.repository({ 'package.json': ESM, ...files });
const passes = (sandbox) => sandbox.run(process.execPath, ['--test']).status === 0;

describe('TypeScript', () => {
  test('namespaces work, alone and merged with a class', async () => {
    const source = `export namespace Span {
  export interface Ends { low: number; high: number }
  export const width = ({ low, high }: Ends): number => high - low;
}
export class Meter {}
export namespace Meter {
  export function toFeet(meters: number): number {
    return meters * 3;
  }
}
`;
    const { text, declined } = await generateIn(project({ 'span.ts': source }), 'span.ts');
    expect(declined).toEqual({});
    expect(text).toContain('Span.width({ low: ');
    expect(text).toContain('Meter.toFeet(');
  });

  test('a decorated class is tested, but not its decorated or private methods', async () => {
    const source = `import { Cached, Service } from 'framework';

@Service({ scope: () => 'app' })
export class Prices {
  gross(net: number): number {
    return net * 2;
  }

  @Cached()
  rebate(net: number): number {
    return net - 5;
  }

  private static tax(net: number): number {
    return net / 5;
  }
}
`;
    const { text, declined } = await generateIn(project({ 'prices.ts': source }), 'prices.ts');
    expect(text).toContain('new Prices().gross(');
    expect(Object.keys(declined)).toEqual(['scope', 'Prices.rebate', 'Prices.tax']);
  });

  test('an abstract class is reached through a subclass in another file, and a collection shows its items', async () => {
    const sandbox = project({
      'base.ts': `export abstract class Base {
  protected items: number[] = [];
  add(item: number): void {
    this.items.push(item * 2);
  }
  *[Symbol.iterator]() {
    yield* this.items;
  }
}
`,
      'bag.ts': `import { Base } from './base';\nexport class Bag extends Base {}\n`,
    });
    const { text } = await generateIn(sandbox, 'base.ts', { symbols: ['Base.add'] });
    expect(text).toContain('new Bag()');
    expect(text).toMatch(/deepEqual\(\[\.\.\.bag\], \[\d+\]\)/);
  });

  test('calls that an overload allows need no cast, and node:assert is imported as the compiler allows', async () => {
    const sandbox = project({
      'tsconfig.json': '{\n  "compilerOptions": {\n    "module": "commonjs"\n  }\n}\n',
      'twice.ts': `export function twice(value: number): number;
export function twice(value: string): string;
export function twice(value: number | string): number | string {
  return typeof value === 'number' ? value * 2 : value.repeat(2);
}
`,
    });
    const { text, tests } = await generateIn(sandbox, 'twice.ts');
    expect(tests.length).toBeGreaterThan(1);
    expect(text).not.toContain('as never');
    expect(text).toContain("import * as assert from 'node:assert/strict';");
  });

  test('only a value that leaves out part of its type is cast, and input comes from what a field is held against', async () => {
    const sandbox = project({
      'tsconfig.json': '{}',
      'label.ts': `interface Branch { kind: 'branch'; name: string; parent: Branch }
type Node = { kind: 'leaf'; of: string } | Branch;
export function label(node: Node): string {
  if (node.kind === 'branch') return node.name.toUpperCase();
  return node.of === 'birch' ? 'a birch leaf' : \`a leaf of \${node.of}\`;
}
`,
    });
    const { text } = await generateIn(sandbox, 'label.ts');
    expect(text).toContain("label({ kind: 'leaf', of: 'birch' })");
    expect(text).toMatch(/label\(\{ kind: 'branch'.*\} as never\)/);
  });

  test('a function that takes a service is skipped, and not tested with an empty object', async () => {
    const source = `interface Store { open(): void; close(): void; read(): string; write(text: string): void }
export function describeStore(store: Store, verbose: boolean): string {
  return verbose ? store.read() : 'store';
}
`;
    const { declined } = await generateIn(project({ 'store.ts': source }), 'store.ts');
    expect(declined.describeStore).toContain('cannot build a value of the type of store');
  });
});

describe('JavaScript', () => {
  test('callbacks that answer, and one that an earlier call was given, are both used', async () => {
    const source = `export function doubler(done) {
  return (read) =>
    read((error, value) => {
      if (error) return done(error) // no semicolon
      else done(null, value * 2)
    })
}
`;
    const sandbox = project({ 'doubler.js': source });
    const { text } = await generateIn(sandbox, 'doubler.js');
    expect(text).toContain('(done) => done(null, 3)');
    expect(text).toContain('[[null, 6]]');
    expect(passes(sandbox)).toBe(true);
  });

  test('input comes from the README, and takes the shape that an imported function needs', async () => {
    const sandbox = Sandbox.repository({
      'package.json': '{}',
      'README.md': 'A seat is written as `12/C`.\n',
      'parse.js': `module.exports = (ticket) => ticket.seat.split(String.fromCharCode(47));\n`,
      'row.js': `const parse = require('./parse');
module.exports = function row(booking) {
  const [number, letter] = parse(booking);
  if (number > 0 && letter) {
    return Number(number);
  }
  return 0;
};
`,
    });
    expect((await generateIn(sandbox, 'row.js')).text).toContain("row({ seat: '12/C' }), 12");
  });

  test("an inner function's parameter says nothing of an outer one of the same name", async () => {
    const source = `export function shout(input) {
  const twice = (input) => input * 2;
  return [input].map((word) => word.toUpperCase() + '!'.repeat(twice(1)))[0];
}
`;
    const { text } = await generateIn(project({ 'shout.js': source }), 'shout.js', { symbols: ['shout'] });
    expect(text).toMatch(/shout\('[a-z ]+'\), '[A-Z ]+!!'/);
  });

  test('a file with top-level await is skipped, with the reason', async () => {
    const source = 'const base = await Promise.resolve(2);\nexport const scaled = (amount) => amount * base;\n';
    const { declined } = await generateIn(project({ 'scaled.js': source }), 'scaled.js');
    expect(declined.scaled).toMatch(/does not load.*await/);
  });

  test('components and hooks are skipped without being run', async () => {
    const source = `import { useContext } from 'react';
const useCart = () => useContext(null);
export const useTotal = () => useCart().total;
export const Badge = ({ count }) => <b>{count}</b>;
export const label = (count) => count + ' items';
`;
    const { declined, tests } = await generateIn(project({ 'cart.jsx': source }), 'cart.jsx');
    expect(declined.useTotal).toContain('a hook');
    expect(declined.Badge).toContain('JSX');
    expect(tests.map(({ target }) => target)).toContain('label');
  });
});

test('a crash that the docs rule out is not reported, and a function gets one report for all its examples', async () => {
  const source = `/** Takes at least one score. */
export const best = (scores: number[]): number => scores.reduce((a, b) => Math.max(a, b));

export const worst = (scores: number[]): number => scores.reduce((a, b) => Math.min(a, b));

/**
 * @example
 * half(4); // => 2
 * half(6); // => 3
 */
export const half = (amount: number): number => amount / 4;
`;
  const { suspicions } = await generateIn(project({ 'scores.ts': source }), 'scores.ts');
  expect(suspicions.map((suspicion) => suspicion.test)).toEqual(['worst([])', 'half(4)']);
});

test('a crash that is caught and thrown again is not pinned, but a thrown error that is passed on is', async () => {
  const source = `function firstOf(words) {
  if (words === 7) throw new RangeError('no words');
  return words.at(0).trim();
}

export function first(words) {
  try {
    return firstOf(words);
  } catch (error) {
    if (error.code === 'EMPTY') return '';
    throw error;
  }
}

export const firstLater = (words) =>
  Promise.resolve(words)
    .then(firstOf)
    .catch((error) => {
      if (error.code === 'EMPTY') return '';
      throw error;
    });
`;
  const { text } = await generateIn(project({ 'words.js': source }), 'words.js');
  expect(text).toContain('no words');
  expect(text).not.toContain('TypeError');
});

test('names say what became of the input, and keep its spaces', async () => {
  const source = `/**
 * @example
 * slashed('/docs'); // => '/docs/'
 * slashed('/docs/'); // => '/docs/'
 */
export const slashed = (path) => path.replace(/\\/?$/, '/');

/**
 * @example
 * padded(7); // => '   7'
 */
export const padded = (count) => String(count).padStart(4);
`;
  const { tests } = await generateIn(project({ 'text.js': source }), 'text.js');
  expect(tests.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["slashed appends '/' to '/docs'", "padded returns '   7' for 7"]),
  );
});

test('an input that has to be odd is no odder than its line demands', async () => {
  const source = `export function remarkOf(text: string): string {
  if (!text.startsWith('^~#&!')) throw new Error('no remark');
  return 'Remark: ' + text.slice(5).replace('%', ' per ' + 'cent').replace('@', ' at ' + 'home');
}
`;
  const { text } = await generateIn(project({ 'remark.ts': source }), 'remark.ts');
  expect(text).toContain("remarkOf('^~#&!Hello')");
  expect(text).not.toMatch(/[%@]/);
});
