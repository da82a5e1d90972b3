// From calls and their outcomes to the text of a Python test file. Nothing here needs Python.
import { expect, test } from 'vitest';
import { numberValue, stringValue } from '../../src/synthesis/model/values.ts';
import { PythonCatalogue } from '../../src/synthesis/languages/python/catalogue.ts';
import { breaksOn, checksOf, PYTEST } from '../../src/synthesis/languages/python/writing/assertions.ts';
import { wrapped } from '../../src/synthesis/languages/python/writing/layout.ts';
import { writeTests } from '../../src/synthesis/languages/python/writing/test-file.ts';
import { generateIn } from '../support/builtin.ts';
import { Sandbox } from '../support/sandbox.ts';

const FILE = 'tests/test_cart.py';
const call = (kind, name, args, on) => ({
  callee: { kind, path: [name], source: name, ...(on === undefined && { module: 'shop.cart' }) },
  args,
  on,
});
const planned = (group, name, calls, outcome) => ({
  group,
  name,
  setting: [],
  calls,
  outcome: { steps: calls.map(() => ({})), observed: [], ...outcome },
  pins: false,
});
const result = (value) => [{ subject: 'result', value }];

const SHARE = planned(
  'share',
  'test_share_returns_a_fraction_for_price_100',
  [call('function', 'share', [numberValue(100)])],
  {
    observed: result(numberValue(100 / 3)),
  },
);
const NEGATIVE = { thrown: { name: 'ValueError', message: 'negative (net) price' } };
const REFUSAL = planned(
  'share',
  'test_share_raises_value_error_when_price_is_below_0',
  [call('function', 'share', [numberValue(-1)])],
  NEGATIVE,
);
const ITEMS = planned(
  'Cart.items',
  'test_cart_items_returns_nail_after_add',
  [call('construct', 'Cart', []), call('method', 'add', [stringValue('nail')], 0), call('method', 'items', [], 0)],
  {
    steps: [{ type: 'Cart' }, {}, { awaited: true }],
    observed: result({ kind: 'list', items: [stringValue('nail')] }),
  },
);

async function written(tests, before) {
  const sandbox = new Sandbox();
  if (before) sandbox.write({ [FILE]: before });
  const catalogue = new PythonCatalogue();
  const takes = (name) => ({ parameters: [{ name, clues: [] }], declared: false });
  catalogue.learn({ signatures: { 'function share': takes('price'), 'method add': takes('item') } });
  await writeTests(tests, { test_file: FILE }, sandbox.root, catalogue, { module: 'shop.cart', names: new Set() });
  return sandbox.read(FILE);
}

test('a new file has grouped imports, and a test for a fraction, an error and a sequence of calls', async () => {
  expect(await written([SHARE, REFUSAL, ITEMS])).toBe(`import asyncio

import pytest

from shop.cart import Cart, share


def test_share_returns_a_fraction_for_price_100():
    assert share(100) == pytest.approx(33.333333, abs=1e-5)


def test_share_raises_value_error_when_price_is_below_0():
    with pytest.raises(ValueError, match=r"negative \\(net\\) price"):
        share(-1)


def test_cart_items_returns_nail_after_add():
    cart = Cart()
    cart.add("nail")

    assert asyncio.run(cart.items()) == ["nail"]
`);
});

test('a unittest file keeps its style, its quotes and its last lines, and its import gains a name', async () => {
  const before = `import unittest

from shop.cart import total


class TotalTests(unittest.TestCase):
    def test_total(self):
        self.assertEqual(total('a'), 1)


if __name__ == '__main__':
    unittest.main()
`;
  const added = `class ShareTests(unittest.TestCase):
    def test_share_raises_value_error_when_price_is_below_0(self):
        with self.assertRaisesRegex(ValueError, r'negative \\(net\\) price'):
            share(-1)


`;
  expect(await written([REFUSAL], before)).toBe(
    before.replace('import total', 'import share, total').replace('if __name__', `${added}$&`),
  );
});

test("a class of pytest's gets no unittest, whatever its base and its helpers are called", async () => {
  const before = `class TestTotal(ShopTestCase):
    def test_total(self):
        self.assertStatus(200)
        assert total() == 1
`;
  const after = await written([REFUSAL], before);
  expect(after).toContain('with pytest.raises(ValueError');
  expect(after).not.toContain('unittest');
});

test('a long statement breaks at its brackets, and a long string after its line feeds', () => {
  const [a, b] = ['a', 'b'].map((letter) => letter.repeat(45));
  expect(wrapped(`    assert parts() == ["${a}", "${b}"]`)).toEqual([
    '    assert parts() == [',
    `        "${a}",`,
    `        "${b}",`,
    '    ]',
  ]);
  expect(wrapped(`text = "${a}\\n${b}"`)).toEqual(['text = (', `    "${a}\\n"`, `    "${b}"`, ')']);
});

const CART = {
  kind: 'record',
  of: 'Cart',
  partial: true,
  fields: [
    ['closed', { kind: 'boolean', value: false }],
    ['items', { kind: 'list', length: 40, items: [stringValue('nail'), { kind: 'opaque' }] }],
  ],
};

test('an instance is checked field by field, and a long list by its length and its known items', () => {
  expect(checksOf('cart', CART, PYTEST, new PythonCatalogue())).toEqual([
    'assert cart.closed is False',
    'assert len(cart.items) == 40',
    'assert cart.items[0] == "nail"',
  ]);
});

test('a missing field or another class of error breaks a test, where another value or message fails it', () => {
  const giving = (value) => ({ steps: [{}], observed: result(value) });
  const raising = (name, message) => ({ steps: [{}], observed: [], thrown: { name, message, hasText: true } });
  const [closed, items] = CART.fields;
  const breaks = [
    [giving(CART), giving({ ...CART, fields: [closed] })],
    [giving(CART), giving({ ...CART, fields: [['closed', { kind: 'null' }], items] })],
    [raising('ValueError', 'too low'), raising('TypeError', 'too low')],
    [raising('ValueError', 'too low'), raising('ValueError', 'too high')],
  ].map(([expected, actual]) => breaksOn(expected, actual, new PythonCatalogue()));
  expect(breaks).toEqual([true, false, true, false]);
});

test('an interpreter that dies as it loads the file is quoted', async () => {
  const sandbox = Sandbox.repository({ 'pytest.ini': '', 'cart.py': 'def share(price):\n    return price / 3\n' });
  const about = JSON.stringify({ program: sandbox.path('.venv/bin/python'), modules: ['pytest'], places: [] });
  const broken = `#!/bin/sh\n[ "$1" = -c ] && echo '${about}' && exit\necho 'ImportError: no _ctypes' >&2\nexit 1\n`;
  sandbox.write({ '.venv/pyvenv.cfg': '', '.venv/bin/python': broken }, 0o755);
  const { declined, text } = await generateIn(sandbox, 'cart.py', { testFile: FILE });
  expect([declined, text]).toEqual([{ share: expect.stringContaining('(ImportError: no _ctypes)') }, '']);
});
