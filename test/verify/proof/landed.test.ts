import { expect, test } from 'vitest';
import { landedTests } from '../../../src/verify/proof/written/landed.ts';
import { Sandbox } from '../../support/sandbox.ts';

const FILE = 'test/shop.test.js';
const SOURCES = {
  'src/cart.js': 'export function total(n) {\n  return n + 1;\n}\n',
  'src/order.js': 'export function total(n) {\n  return n * 2;\n}\n',
};
const SUMMARY = '// Fails when `n * 2` becomes `n / 2` in total.\n';
const CARD =
  '// Value: protects=total: old; fails_when=src/cart.js:2 in total: `1` becomes `2`; why_new=new; seam=none\n';
const tests = (...names) => names.map((name) => `${SUMMARY}test('${name}', () => {});\n`).join('\n');
const found = async ({ root }) =>
  (await landedTests(root, true, [])).map(({ name, entry, target }) => `${name} ${entry.verdict} ${target}`);

test('uncommitted tests with either comment are found, each with the function that it protects', async () => {
  const repo = Sandbox.repository(SOURCES);
  repo.write({ [FILE]: `${tests('doubles')}\n${CARD}test('old', () => {});\n` });
  expect(await found(repo)).toEqual(['doubles keep src/order.js:total', 'old keep src/cart.js:total']);
});

test('of two tests whose summaries read the same, a renamed one is kept and a deleted one is missing', async () => {
  const repo = Sandbox.repository({ ...SOURCES, [FILE]: tests('one', 'two') });
  repo.commit({ [FILE]: tests('first', 'two') });
  expect(await found(repo)).toEqual(['first keep src/order.js:total', 'two keep src/order.js:total']);
  repo.commit({ [FILE]: tests('first') });
  expect(await found(repo)).toEqual(['two missing src/order.js:total', 'first keep src/order.js:total']);
});
