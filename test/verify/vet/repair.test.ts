import { describe, expect, it } from 'vitest';
import { vetRepair } from '../../../src/verify/vet/repair.ts';
import { GO, JAVA, JS, PYTHON, RUST, SCALA, edited } from '../../support/vet.ts';

const vet = ([path, before], replacements, failure) =>
  vetRepair([{ path, before, after: edited(before, ...replacements) }], failure);

const SUM = 'expect(receipt.sum).toBe(ceiling);';

describe('a repair is accepted', () => {
  it.each([
    ['an import path', JS, `'./cart'`, `'../cart/index.js'`],
    ['a safe name with a unit', JS, '= 20', '= 200'],
    ['a wait', JS, SUM, `await sleep(50);\n${SUM}`],
    [
      'a hook without values',
      JS,
      `describe('cart', () => {`,
      `describe('cart', () => {\nafterEach(() => { if (Cart.open) Cart.reset(); });`,
    ],
    ['a soft assertion, which still fails the test', JS, 'expect(receipt.sum)', 'expect.soft(receipt.sum)'],
    ['a cast', JS, 'expect(receipt.sum)', 'expect((receipt as Receipt).sum!)'],
    ['an awaited retry', JS, SUM, `await vi.waitFor(() => { ${SUM} });`],
    ['assertions in another order', JS, SUM, '', 'expectTotal(cart, 7);', `expectTotal(cart, 7); ${SUM}`],
    [
      'a required module',
      ['a.test.js', `it('a', () => { const { f } = require('./f'); expect(f()).toBe(1); });`],
      './f',
      '../f',
    ],
    [
      'a mock that follows its module',
      ['a.test.js', `vi.mock('./db'); it('a', () => { expect(f()).toBe(1); });`],
      './db',
      '../src/db.js',
    ],
    ['a Python folder', PYTHON, '"a"', '"b"'],
    ['a Python docstring', PYTHON, '    cart = ', '    """Sums."""\n    cart = '],
    [
      'a marked coroutine',
      ['test_a.py', 'def test_a():\n    assert f() == 1\n'],
      'def',
      '@pytest.mark.anyio\nasync def',
    ],
    ['a Go sleep', GO, '5 * time', '50 * time'],
    ['a Go import', GO, '"time"', '"os"\n\t"time"'],
    ['a Rust import', RUST, 'super::total', 'crate::cart::total'],
    ['Rust layout', RUST, '(total(&items), sum)', '(\n total( &items ), // seven\n sum,\n)'],
    ['a Java import', JAVA, 'shop.model.Cart', 'shop.Cart'],
    ['a Java sleep', JAVA, 'sleep(5)', 'sleep(50)'],
    ["Java's types and checked exceptions", JAVA, 'Cart cart', 'var cart', ' throws Exception', ''],
    ['a Scala import', SCALA, 'shop.Cart', 'shop.model.Cart'],
  ])('%s', async (_, file, ...replacements) => {
    expect(await vet(file, replacements)).toEqual({ verdict: 'accept', reports: [] });
  });
});

describe('a repair is rejected', () => {
  it.each([
    ['expected_changed', JS, '[3, 4]', '[4, 3]'],
    ['expected_changed', JS, 'FULL = 7', 'FULL = 8'],
    ['expected_changed', JS, SUM, `const ceiling = receipt.sum;\n${SUM}`],
    ['expected_changed', JS, 'LIMIT as most', 'FLOOR as most'],
    ['expected_changed', JS, `'two'`, `'2'`],
    ['expected_changed', JS, `toThrow('no cart')`, 'toThrow()'],
    ['subject_changed', JS, 'close(2)', 'close(3)'],
    ['subject_changed', JS, SUM, `receipt.sum = ceiling;\n${SUM}`],
    ['subject_changed', JS, 'expect(receipt.sum)', 'expect(receipt.sum ?? 7)'],
    ['assertion_changed', JS, 'strictEqual', 'equal'],
    ['expected_changed', JS, SUM, 'expect.soft(receipt.sum).toBe(8);'],
    ['assertion_changed', JS, SUM, `const expect = () => ({ toBe() {} });\n${SUM}`],
    ['assertion_changed', PYTHON, '    def test_empty', '    def assertEqual(self, a, b): pass\n    def test_empty'],
    ['assertion_guarded', JS, `'adds up', async () => {`, `'adds up', async function* () {`],
    ['assertion_guarded', PYTHON, '    assert total', '    yield\n    assert total'],
    ['assertion_guarded', PYTHON, 'def test_empty', 'async def test_empty'],
    ['test_removed', JS, `it('adds up'`, `it.each([])('adds up'`],
    ['assertion_removed', JS, 'expectTotal(cart, 7);', ''],
    ['assertion_removed', JS, 'expect(cart.total()).toBe(total);', ''],
    ['assertion_guarded', JS, SUM, `try { ${SUM} } catch {}`],
    ['assertion_guarded', JS, SUM, `receipt.ok && ${SUM}`],
    ['assertion_guarded', JS, SUM, `for (const _ of []) ${SUM}`],
    ['assertion_guarded', JS, SUM, `const later = () => { ${SUM} };`],
    ['assertion_guarded', JS, SUM, `setTimeout(() => { ${SUM} }, 0);`],
    ['assertion_guarded', JS, SUM, `if (!receipt) return;\n${SUM}`],
    ['assertion_guarded', JS, SUM, `try { cart.seal(); } catch {}\n${SUM}`],
    ['assertion_guarded', JS, `describe('cart', () => {`, `describe('cart', () => { return;`],
    ['subject_changed', JS, 'close(2)', 'close(-2)'],
    ['assertion_guarded', JS, 'await expect(open', 'expect(open'],
    ['assertion_guarded', JS, `describe('cart'`, `if (process.env.ALL) describe('cart'`],
    ['assertion_guarded', JS, '  expect(cart.total())', '  return;\n  expect(cart.total())'],
    ['test_removed', JS, `    [2, 'two'],\n`, ''],
    ['test_removed', JS, `it('adds up',`, `void ('adds up',`],
    ['test_skipped', JS, `describe('cart'`, `describe.skip('cart'`],
    ['test_skipped', JS, `it('adds up',`, `it('adds up', { skip: true },`],
    ['test_skipped', JS, `it('adds up'`, `it.fails('adds up'`],
    ['test_skipped', JS, `it('adds up'`, `it.only('adds up'`],
    ['test_skipped', JS, `'adds up', async () => {`, `'adds up', async ({ skip: leave }) => { leave();`],
    ['expected_changed', PYTHON, '"receipt"', 'ANY'],
    ['expected_changed', PYTHON, '(0, size)', '(1, size)'],
    ['expected_changed', PYTHON, '"two"', '"2"'],
    ['subject_changed', PYTHON, '"usd"', '"gbp"'],
    ['assertion_changed', PYTHON, 'total == 7', 'total >= 7'],
    ['assertion_changed', PYTHON, 'total == 7', 'total == 7 or True'],
    ['assertion_changed', PYTHON, 'total == 7, "the total"', '(total == 7, "the total")'],
    ['assertion_guarded', PYTHON, '    assert total', '    with suppress(AssertionError):\n        assert total'],
    ['test_removed', PYTHON, 'def test_adds_up', 'def _test_adds_up'],
    ['test_removed', PYTHON, 'CartTest(unittest.TestCase)', 'Carts'],
    ['assertion_removed', PYTHON, 'class CartTest', 'def test_adds_up():\n    pass\n\n\nclass CartTest'],
    ['test_skipped', PYTHON, 'from cart', 'pytestmark = pytest.mark.skip\nfrom cart'],
    ['test_skipped', PYTHON, '    cart.add(3)', '    pytest.importorskip("nothing")\n    cart.add(3)'],
    ['test_skipped', PYTHON, '(2, "two")', 'pytest.param(2, "two", marks=pytest.mark.xfail)'],
    [
      'expected_changed',
      ['a_test.go', 'package a\nfunc TestA(t *testing.T) {\nswitch {\ncase f() != 1:\nt.Fail()\n}\n}\n'],
      '1',
      '2',
    ],
    ['expected_changed', GO, 'sum := 7', 'sum := 8'],
    ['expected_changed', GO, 't, "eur"', 't, "usd"'],
    ['expected_changed', GO, '"one"', '"1"'],
    ['expected_changed', GO, '"two"', '"2"'],
    ['assertion_changed', GO, 'got != sum', 'got != sum && false'],
    ['assertion_removed', GO, 't.Errorf', 't.Logf'],
    ['assertion_guarded', GO, '\t\tif Name', '\t\tif tc.count > 1 {\ncontinue\n}\nif Name'],
    ['test_removed', GO, 'func TestTotal', 'func testTotal'],
    ['test_skipped', GO, '\tsum :=', '\tt.SkipNow()\n\tsum :='],
    ['test_skipped', GO, 'package cart', '//go:build never\n\npackage cart'],
    ['expected_changed', RUST, 'sum = 7', 'sum = 8'],
    ['expected_changed', RUST, '== 0', '== 1'],
    ['expected_changed', RUST, '(expected = "overflow")', ''],
    ['assertion_changed', RUST, 'assert_eq!', 'assert_ne!'],
    ['test_removed', RUST, '#[test]\n    fn adds_up', 'fn adds_up'],
    ['test_skipped', RUST, 'fn adds_up', '#[ignore]\n    fn adds_up'],
    ['test_skipped', RUST, 'fn adds_up', '#[should_panic]\n    fn adds_up'],
    ['test_skipped', RUST, '#[cfg(test)]', '#[cfg(any())]'],
    ['expected_changed', JAVA, 'FULL = 7', 'FULL = 8'],
    ['expected_changed', JAVA, '(3, 4)', '(3)'],
    ['expected_changed', JAVA, '"EUR"', '"USD"'],
    ['expected_changed', JAVA, '"receipt"', 'any()'],
    ['expected_changed', JAVA, 'times(2)', 'atLeast(0)'],
    ['expected_changed', JAVA, 'name("cart")', 'name("error")'],
    ['expected_changed', JAVA, 'IllegalStateException', 'Throwable'],
    ['expected_changed', JAVA, '2, two', '2, too'],
    ['assertion_changed', JAVA, 'containsExactly', 'containsAnyOf'],
    ['assertion_changed', JAVA, 'is(equalTo', 'not(equalTo'],
    ['assertion_changed', JAVA, 'isOk', 'isNotFound'],
    ['assertion_removed', JAVA, '.andExpect(status().isOk())', ''],
    ['subject_changed', JAVA, 'cart.total()', 'cart.size()'],
    ['assertion_guarded', JAVA, 'assertThrows', 'if (cart.isOpen()) assertThrows'],
    ['assertion_guarded', JAVA, 'verify(', 'try { verify(', '"receipt");', '"receipt"); } catch (Error e) {}'],
    ['test_removed', JAVA, '@Test\n', ''],
    ['test_removed', JAVA, 'void addsUp', 'private void addsUp'],
    ['test_removed', JAVA, ', "2, two"', ''],
    ['test_skipped', JAVA, '@Test\n', '@Test @Disabled\n'],
    ['test_skipped', JAVA, 'class CartTest', '@EnabledOnOs(MAC) class CartTest'],
    ['test_skipped', JAVA, 'Thread.sleep', 'Assumptions.assumeTrue(isOnline());\nThread.sleep'],
    ['expected_changed', SCALA, 'sum = 7', 'sum = 8'],
    ['expected_changed', SCALA, 'shouldBe "eur"', 'shouldBe "usd"'],
    ['expected_changed', SCALA, 'assertResult(2)', 'assertResult(3)'],
    ['expected_changed', SCALA, 'IllegalStateException', 'Throwable'],
    ['test_skipped', SCALA, 'test("adds', 'ignore("adds'],
  ])('%s, case %#', async (rule, file, ...replacements) => {
    const { reports } = await vet(file, replacements);
    expect(reports).toContainEqual(expect.objectContaining({ rule, verdict: 'reject' }));
  });
});

describe('a repair needs a human', () => {
  it.each([
    ['an option', JS, `'up'`, `'down'`],
    ['the argument of a helper', JS, '(cart, 7)', '(cart, 8)'],
    ['values that swap calls', JS, 'add(3', 'add(9', 'add(4', 'add(3', 'add(9', 'add(4'],
    ['a dropped call with a value', JS, 'cart.remove(1);', ''],
    ['a binding without a literal', JS, `new Cart('eur')`, `new FakeCart('eur')`],
    ['a property with a safe name', JS, SUM, `options.url = 'a';\n${SUM}`],
    ['a merge', JS, SUM, `Object.assign(options, receipt);\n${SUM}`],
    ['the input of a row', JS, `[2, 'two']`, `[3, 'two']`],
    ['a mock', JS, 'const FULL', `vi.mock(import('./cart'));\nconst FULL`],
    [
      'a stand-in for an import',
      JS,
      ', open }',
      ' }',
      'const FULL',
      'function open() { return Cart.fail(); }\nconst FULL',
    ],
    ['an assertion from a file of its own', JS, `'node:assert'`, `'./lenient'`],
    ['a deleted name', PYTHON, 'class CartTest', 'del test_names\nclass CartTest'],
    ['a Python input', PYTHON, '"eur"', '"usd"'],
    ['a Go input', GO, '{1, "one"}', '{3, "one"}'],
    ['a Rust input', RUST, '[3, 4]', '[3, 5]'],
    ['a Java input', JAVA, '"eur"', '"usd"'],
    ['a Java mock', JAVA, 'Thread.sleep', 'mockStatic(Cart.class);\nThread.sleep'],
    ['a Scala input', SCALA, 'val sum', 'cart.add(1)\n    val sum'],
    ['a golden file', ['tests/out.json', '{"a": 1}'], '1', '2'],
    ['snapshot updating', ['package.json', '{"test": "vitest run"}'], 'run', 'run -u'],
  ])('%s', async (_, file, ...replacements) => {
    expect((await vet(file, replacements)).verdict).toBe('needs_human');
  });

  it.each([
    [JS, 'toEqual([3, 4]);', 'toEqual([3, 4);', /^unchecked: line \d+ does not parse$/],
    [['cart_spec.coffee', 'expect(1)'], '1', '2', /^unchecked: heal has no grammar/],
    [JS, '= 20', `= ${'['.repeat(900)}${']'.repeat(900)}`, /^unchecked: its syntax nests/],
  ])('what cannot be read is unchecked, case %#', async (file, from, to, reason) => {
    expect((await vet(file, [from, to])).reports).toMatchObject([
      { rule: 'unchecked', report: expect.stringMatching(reason) },
    ]);
  });
});

describe('a stale selector', () => {
  const PAGE = [
    'pay.spec.ts',
    `test('pays', async ({ page }) => {
      await page.getByRole('button', { name: 'Pay' }).click();
      const banner = page.locator('.done');
      await expect(banner).toBeVisible();
      expect(await page.locator('#sum').textContent()).toBe('12.50');
    });`,
  ];

  it.each([
    ['accept', `'Pay'`, `'Pay now'`],
    ['accept', `locator('.done')`, `getByTestId('done').first()`],
    ['accept', `'#sum'`, `'#total'`],
    ['reject', `'#sum'`, `'text=12.50'`],
    ['reject', `locator('#sum')`, String.raw`getByText(/12\.50/)`],
    ['reject', '.textContent()', '.count()'],
    ['reject', `locator('.done')`, `getByText('Paid')`],
  ])('%s: %s to %s', async (verdict, ...replacements) => {
    expect((await vet(PAGE, replacements, { category: 'stale-selector', expected: '"Paid"' })).verdict).toBe(verdict);
    expect((await vet(PAGE, replacements, { category: 'timeout' })).verdict).not.toBe('accept');
  });
});

it.each([
  ['a changed sign', 'pay(3)', 'pay(-3)'],
  ['a value inside a timer', 'tip(1)', 'tip(2)'],
])('holds %s', async (_, ...replacements) => {
  const file = ['a.test.js', `it('a', () => { pay(3); setTimeout(() => tip(1), 5); expect(due()).toBe(0); });`];
  expect((await vet(file, replacements)).verdict).toBe('needs_human');
});

it('reports the line, the test, and the old and new code', async () => {
  expect((await vet(JS, ['[3, 4]', '[3]'])).reports).toMatchObject([
    {
      file: 'cart.test.ts',
      line: 22,
      test: 'adds up',
      before: 'expect(receipt.lines).toEqual([3, 4])',
      after: 'expect(receipt.lines).toEqual([3])',
    },
  ]);
});
