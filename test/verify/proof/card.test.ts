import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findCards, withCards, withSummaries } from '../../../src/verify/proof/card.ts';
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
  expect(found).toMatchObject([{ card, test: { name }, file: TARGET.file, subject: TARGET.symbol }]);
  const short = await findCards(file, await withSummaries(file, text, [{ line, card, pins: true }]));
  expect(short).toMatchObject([{ test: { name }, subject: TARGET.symbol, change: '`a < b` becomes `a <= b`' }]);
});

test('an unproven card names its target too', async () => {
  const { card } = unproven({ name: 'adds' }, { ...TARGET, file: 'a.c', symbol: null }, 'it is new', '');
  const [found] = await findCards('test.c', await withCards('test.c', 'void adds() {}\n', [{ line: 1, card }]));
  expect(found).toMatchObject({ file: 'a.c', subject: 'a.c', card });
  const short = await withSummaries('test.c', 'void adds() {}\n', [{ line: 1, card }]);
  expect(await findCards('test.c', short)).toMatchObject([{ subject: 'a.c', change: undefined }]);
});

test('the card that release 05f4925 wrote is still found', async () => {
  const text = `// Value: protects=discount: gold takes a fifth off; fails_when=src/price.js:6
// in discount: \`price - price / 5\` becomes \`price + price / 5\`; why_new=the
// suite never ran that line; seam=none
test('gold takes a fifth off', () => {
  // Pins current behaviour.
});
`;
  expect(await findCards('a.test.js', text)).toMatchObject([
    { file: 'src/price.js', subject: 'discount', test: { name: 'gold takes a fifth off' } },
  ]);
});

test.each([
  ['`price < 0` becomes `price <= 0`', '`price < 0` becomes `price <= 0`'],
  [
    '`order.customer.address.country.shippingZone < 10` becomes `order.customer.address.country.shippingZone <= 10`',
    '`...address.country.shippingZone < 10` becomes `...address.country.shippingZone <= 10`',
  ],
  [
    '`undefined` is returned for `[items.filter(test), items.filter((item) => !tes...`',
    '`undefined` is returned for `[items.filter(test), items.filter((item) => !...`',
  ],
])('a summary of %s takes two lines, and cuts no token', async (change, said) => {
  const text = "describe('x', () => {\n  test('one', () => {});\n});\n";
  const written = await withSummaries('a.test.js', text, [{ line: 2, card: cardFor('one', change), pins: true }]);
  const lines = written.split('\n').filter((line) => line.includes('//'));
  expect(lines.map((line) => line.length <= 79)).toEqual([true, true]);
  expect(lines.join('').replaceAll('  //', '')).toBe(` Pins current behaviour. Fails when ${said} in Cart.total.`);
});

test('whatever a change quotes, its summary is at most two lines of comment, and is found', async () => {
  const text = "test('one', () => {});\n";
  const code = fc
    .array(fc.oneof(fc.string(), fc.constantFrom('\n', '*/', '`', ' in ', '...')))
    .map((all) => all.join(''));
  const property = fc.asyncProperty(code, code, async (before, after) => {
    const card = cardFor('one', `\`${before}\` becomes \`${after}\``);
    const written = await withSummaries('a.test.js', text, [{ line: 1, card, pins: true }]);
    expect(written.replace(/^(\/\/.*\n){1,2}/, '')).toBe(text);
    expect(await findCards('a.test.js', written)).toMatchObject([{ subject: TARGET.symbol, test: { name: 'one' } }]);
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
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
