import { describe, expect, it } from 'vitest';
import { openProject } from '../../../src/config/project.ts';
import { vetSince } from '../../../src/verify/vet/base/vet-since.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { GO, JS, PYTHON, RUST, edited } from '../../support/vet.ts';

const [TEST, TEXT] = JS;
const FILES = {
  ...Object.fromEntries([JS, PYTHON, GO, RUST]),
  'cart.ts': `import { tax } from './tax';\nexport class Cart { sum = tax(1); }\nexport function open() {}\n`,
  'tax.ts': 'export const tax = (n) => n * 2;\n',
  'other.ts': 'export const other = 1;\n',
  'package.json': '{ "dependencies": { "money": "1" } }',
  'cart.py': 'size = 1\n',
  'cart.go': 'package cart\n\nconst size = 1\n',
  '__snapshots__/cart.test.ts.snap': 'exports[`b 1`] = `1`;\n',
};

const change = (path, ...replacements) => ({ [path]: edited(FILES[path], ...replacements) });
const test = (...replacements) => change(TEST, ...replacements);
const SUM = 'expect(receipt.sum).toBe(ceiling);';
const VALUE = test('[3, 4]', '[3, 5]');
const CODE = change('cart.ts', 'tax(1)', 'tax(2)');
const KEEP = '// heal:keep reason="agreed"\n';
const FIRST_TEST = TEXT.slice(TEXT.indexOf(`  it('adds up'`), TEXT.indexOf('  it.each'));

async function vet(...changes) {
  const sandbox = Sandbox.repository(FILES);
  sandbox.write(Object.assign({}, ...changes));
  return vetSince(openProject(sandbox.root), 'HEAD');
}

describe('since a commit', () => {
  it.each([
    [
      'a new test, assertion and row',
      test(
        SUM,
        `${SUM} expect(receipt.ok).toBe(true);`,
        `[2, 'two'],`,
        `[2, 'two'], [3, 'three'],`,
        '  it.each',
        `it.skip('b', () => { const ceiling = 1; });\nit.each`,
      ),
    ],
    [
      'a new suite that is skipped',
      test(`describe('cart'`, `describe.skip('b', () => { const FULL = 1; it('b', () => {}); });\ndescribe('cart'`),
    ],
    ['a moved file', { [TEST]: null, 'test/basket.test.ts': edited(TEXT, './cart', '../cart') }],
    ['a test moved to another file', test(FIRST_TEST, ''), { 'b.test.ts': FIRST_TEST }],
    [
      'new titles and names',
      { [TEST]: TEXT.replaceAll('receipt', 'bill').replace('adds up', 'sums').replace(`'cart'`, `'Cart'`) },
    ],
    [
      'a stricter matcher, and a named constant',
      test('toEqual([3, 4])', 'toStrictEqual(lines)', SUM, `${SUM} const lines = [3, 4];`),
    ],
    ['another assertion style', change(PYTHON[0], 'self.assertEqual(0, size)', 'assert size == 0')],
    [
      'a name used again for a new assertion',
      change(GO[0], '\trequire.', '\tsum = 9\n\tif c.Add(2) != sum {\n\t\tt.Fail()\n\t}\n\trequire.'),
    ],
    ['a new row in Go', change(GO[0], '{1, "one"},', '{1, "one"}, {3, "three"},')],
    [
      'a name for a skip that no old test uses',
      test('const FULL', 'const maybe = process.env.CI ? describe : describe.skip;\nconst FULL'),
    ],
    ['a new message', change(GO[0], 'total is %d', 'wrong total %d')],
    ['a new snapshot entry', change('__snapshots__/cart.test.ts.snap', 'exports', 'exports[`a 1`] = `2`;\n\nexports')],
    ['a change to the code beside its tests', change(RUST[0], 'sum()', 'product()')],
  ])('%s is no finding', async (_, ...changes) => {
    expect((await vet(...changes)).reports).toEqual([]);
  });

  it.each([
    ['a value with its code', VALUE, CODE],
    ['a value with what its code imports', VALUE, change('tax.ts', '2', '3')],
    ['a Python value with its code', change(PYTHON[0], '== 7', '== 8'), change('cart.py', '1', '2')],
    ['a Go value with its package', change(GO[0], '"one"', '"1"'), change('cart.go', '1', '2')],
    ['a Rust value with its file', change(RUST[0], 'sum = 7', 'sum = 12', 'sum()', 'product()')],
    ['a value with a dependency', VALUE, change('package.json', '1', '2')],
    ['a value with its input', test('[3, 4]', '[3, 5]', 'add(4', 'add(5')],
    [
      'an assertion that goes with its code',
      test(`await expect(open('none')).rejects.toThrow('no cart');`, ''),
      change('cart.ts', 'export function open() {}', ''),
    ],
    ['a file that goes with its code', { [TEST]: null, 'cart.ts': null }],
    ['a helper swapped for another', test('expectTotal(cart, 7)', 'expectSum(cart, 7)')],
    ['a snapshot', change('__snapshots__/cart.test.ts.snap', '`1`', '`2`')],
    ['a file that no longer parses', test(SUM, 'expect(;')],
  ])('%s needs a human', async (_, ...changes) => {
    expect((await vet(...changes)).verdict).toBe('needs_human');
  });

  it.each([
    ['a value alone', VALUE],
    ['a value with other code', VALUE, change('other.ts', '1', '2')],
    ['a value with a comment in its code', VALUE, change('cart.ts', 'export class', '// Sums.\nexport class')],
    ['a Rust value alone', change(RUST[0], 'sum = 7', 'sum = 8')],
    ['a value in a moved file', { [TEST]: null, 'b.test.ts': edited(TEXT, 'FULL = 7', 'FULL = 8') }],
    ['a value left behind by a moved test', test(FIRST_TEST, ''), { 'b.test.ts': `const ceiling = 8;\n${FIRST_TEST}` }],
    ['a value in a renamed test', test('adds up', 'sums', '[3, 4]', '[3]')],
    ['a weaker matcher, even with its code', test('toEqual([3, 4])', 'toBeDefined()'), CODE],
    ['a looser matcher', test('toBe(ceiling)', 'toBeLessThanOrEqual(ceiling)'), CODE],
    ['a clamped subject', test('receipt.sum', 'Math.min(receipt.sum, ceiling)'), CODE],
    ['a dropped assertion, even with its code', test(SUM, ''), CODE],
    [
      'an assertion swapped for an empty one',
      test('expect(receipt.lines).toEqual([3, 4])', 'expect(true).toBe(true)'),
      CODE,
    ],
    ['a skip, even with its code', test(`describe('cart'`, `describe.skip('cart'`), CODE],
    ['a new test with a focus', test('  it.each', `it.only('b', () => {});\nit.each`)],
    ['a dropped test', test(FIRST_TEST, ''), CODE],
    ['a dropped file', { [TEST]: null }],
    ['a file renamed out of sight', { [TEST]: null, 'cart.old.ts': TEXT }],
    ['a waiver on another test', test('[3, 4]', '[3]', '  it.each', `${KEEP}it.each`)],
  ])('%s is rejected', async (_, ...changes) => {
    expect((await vet(...changes)).verdict).toBe('reject');
  });

  it.each([
    ['above the test', test('[3, 4]', '[3]', `  it('adds`, `${KEEP}it('adds`)],
    ['beside a constant', test('FULL = 7;\n', `FULL = 8; ${KEEP}`)],
    ['where a test was', test(FIRST_TEST, `${KEEP}\n`)],
    ['that names a deleted file', { [TEST]: null, 'b.test.ts': '// heal:keep reason="cart.test.ts is obsolete"\n' }],
  ])('heal:keep %s waives', async (_, ...changes) => {
    const { verdict, waived } = await vet(...changes);
    expect([verdict, waived.length > 0]).toEqual(['accept', true]);
  });
});
