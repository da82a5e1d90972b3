import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findCards, withCards } from '../../../src/verify/proof/card.ts';
import { proved, unproven } from '../../../src/verify/proof/verdict.ts';

const TARGET = { target: 'src/my price.js:Cart.total', file: 'src/my price.js', symbol: 'Cart.total', lines: [3, 9] };
const cardFor = (name, description = '`a < b` becomes `a <= b`') =>
  proved({ name }, TARGET, { line: 4, description }, 'it is new').card;

test.each([
  ['a.test.js', "describe('x', () => {\r\n  test('adds', () => {});\r\n});\r\n", 2, 'adds'],
  ['test_a.py', '@pytest.mark.slow\ndef test_adds():\n    pass\n', 1, 'test_adds'],
  ['a.rs', '#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() {}\n}\n', 4, 'adds'],
  ['a_test.go', 'package a\n\nimport "testing"\n\nfunc TestAdds(t *testing.T) {}\n', 5, 'TestAdds'],
])('a card in %s is found again, with its test and its target', async (file, text, line, name) => {
  const card = cardFor(name);
  const found = await findCards(file, await withCards(file, text, [{ line, card }]));
  expect(found).toMatchObject([{ card, test: { name }, file: TARGET.file, symbol: TARGET.symbol }]);
});

test('an unproven card names its target too', async () => {
  const { card } = unproven({ name: 'adds' }, { ...TARGET, file: 'a.c', symbol: null }, 'it is new', '');
  const [found] = await findCards('test.c', await withCards('test.c', 'void adds() {}\n', [{ line: 1, card }]));
  expect(found).toMatchObject({ file: 'a.c', symbol: undefined, card });
});

test("a card whose test is gone does not adopt the next one, and another tool's card is not ours", async () => {
  const text = await withCards('a.test.js', "test('one', () => {});\n\ntest('two', () => {});\n", [
    { line: 1, card: cardFor('one') },
  ]);
  expect(await findCards('a.test.js', text.replace("test('one', () => {});\n", ''))).toMatchObject([
    { test: undefined },
  ]);
  const foreign = "// Value: protects=x; fails_when=the guard goes; why_new=y; seam=none\ntest('one', () => {});\n";
  expect(await findCards('a.test.js', foreign)).toEqual([]);
});

test('whatever a name or a change holds, the card stays a comment and is found', async () => {
  const text = "test('one', () => {});\n";
  const anything = fc
    .array(fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('\n', '*/', '; seam=x', '; fails_when=', ' ')))
    .map((parts) => parts.join(''));
  const property = fc.asyncProperty(anything, anything, async (name, description) => {
    const written = await withCards('a.test.js', text, [{ line: 1, card: cardFor(name, description) }]);
    expect(written.replace(/^\/\/.*\n/gm, '')).toBe(text);
    expect(await findCards('a.test.js', written)).toMatchObject([{ file: TARGET.file, test: { name: 'one' } }]);
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test.each([
  ['TestEmptyCartIsFree', 'Cart.total: empty cart is free'],
  ['test_empty_cart', 'Cart.total: empty cart'],
  ['Cart.total adds VAT', 'Cart.total adds VAT'],
])('%s protects "%s"', (name, protects) => {
  expect(cardFor(name).protects).toBe(protects);
});
