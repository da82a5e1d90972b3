// Kinds of JavaScript and TypeScript that the built-in generator has to load, reach or leave alone.
import { describe, expect, test } from 'vitest';
import { ESM } from './samples.ts';
import { generateIn } from '../support/builtin.ts';
import { Sandbox } from '../support/sandbox.ts';

const project = (files) => Sandbox.repository({ 'package.json': ESM, ...files });

describe('TypeScript', () => {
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
  test("an inner function's parameter says nothing of an outer one of the same name", async () => {
    const source = `export function shout(input) {
  const twice = (input) => input * 2;
  return [input].map((word) => word.toUpperCase() + '!'.repeat(twice(1)))[0];
}
`;
    const { text } = await generateIn(project({ 'shout.js': source }), 'shout.js', { symbols: ['shout'] });
    expect(text).toMatch(/shout\('[a-z ]+'\), '[A-Z ]+!!'/);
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

test("a crash is reported only if it is the function's own, on input that it means to take", async () => {
  const source = `import { hostOf } from './host.ts';
export const open = (address: string): string => new URL(address).host;
export const valueOf = (header: string): string => header.split(':')[1].trim();
export const at = (names: string[], index: number): string => names[index].trim();
export const store = (key: string): string => localStore.get(key);
export const capital = (word: string): string => word[0].toUpperCase();

/** @example
 * home(); // => 'example.com'
 */
export const home = (): string => hostOf();
`;
  const host = 'export const hostOf = (): string => globalThis.app.host;\n';
  const { suspicions } = await generateIn(project({ 'web.ts': source, 'host.ts': host }), 'web.ts');
  expect(suspicions.map((suspicion) => suspicion.test)).toEqual(["capital('')"]);
});
