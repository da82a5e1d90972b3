import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { casesOf, gate, outcomesOf } from './shop.ts';

const FILE = 'tests/test_prices.py';
const HEADER = `import contextlib, inspect, os, subprocess
from pathlib import Path
from unittest.mock import Mock, patch
import pytest
from some_kit import conforms
from shop import prices
from shop.prices import price
from .helpers import Base, assert_nothing, same
`;

const CASES = casesOf({
  3: `
    assert price(0) == 0
    with self.assertRaises(ValueError):⏎ price(2)
    pytest.raises(ValueError, price, 2)
    try:⏎ price(2)⏎except ValueError:⏎ pass⏎else:⏎ assert False
    try:⏎ price(2)⏎ self.fail()⏎except ValueError:⏎ pass`,
  2: `
    due = 8⏎local = Mock()⏎local.paid = due⏎prices.order(2, local)⏎assert local.paid == due
    local = Mock(paid=1)⏎prices.order(2, local)⏎assert local.paid == 8
    local = price(2)⏎assert local == pytest.approx(8)
    assert (price(2) == 8)
    class Row(prices.Model):⏎ lines = prices.field()⏎assert Row().lines is not Row().lines
    local = [1]⏎class Row(prices.Model):⏎ @prices.validator⏎ def take(self): local.pop()⏎Row()⏎assert len(local) == 2
    local = False⏎for n in price(2):⏎ local = True⏎assert local
    assert price(2) is None
    self.assertIsNone(price(2))
    self.assertIs(price(2), True)
    assert all(price(local) > 1 for local in (1, 2))
    same(price(2), b=8)
    self.agrees(price(2), 8)
    costs(price(2), 8)
    if price(2) != 8:⏎ pytest.fail("wrong")
    local = []⏎prices.order(local.append)⏎assert local == [8]
    local = 1⏎def ring():⏎ nonlocal local⏎ local += 1⏎prices.order(ring)⏎assert local == 2
    try:⏎ assert price(2) == 8⏎except KeyError:⏎ pass
    with patch("shop.prices.price", return_value=9):⏎ assert price(2) == 8
    with patch.object(prices, "price", return_value=9):⏎ pass⏎assert prices.price(2) == 8
    @prices.cached⏎def local():⏎ return 8⏎assert local() == 8
    local = prices.Basket()⏎assert local.total is local.total
    prices.write(tmp_path)⏎assert "def" in (tmp_path / "shop" / "prices.py").read_text()`,
  1: `
    assert price(2)
    assert isinstance(price(2), int)
    self.assertIsNotNone(price(2))
    self.assertIsInstance(price(2), int)
    self.assertIsNot(price(2), None)
    assert type(price(2)) is int
    """Does not raise for an even count."""⏎with contextlib.nullcontext():⏎ price(2)`,
  unchecked: `
    conforms(price(2))
    self.assertPriced(price(2))
    with expectation:⏎ price(2)`,
  mock_only: `
    local = Mock()⏎prices.order(local)⏎self.assertEqual(local.ring.call_args[0][0], 8)
    with patch("shop.prices.send") as local:⏎ prices.order(2)⏎local.assert_not_called()`,
  no_assertion: `
    assert (price(local) == 1 for local in range(3))
    self.assertTrue((price(2) == 1, 'differs'))
    assert f'costs {price(2)}'
    for local in range(0):⏎ assert price(local) == 1
    local = Mock(paid=8)⏎assert local.paid == 8
    local = Mock()⏎local.paid = 8⏎assert local.paid == 8
    local = Mock()⏎prices.order(2, local)⏎assert local.ring.called_once_with(1)
    price(2) == 8
    assert_nothing(price(2))
    local = price(2)⏎self.assertEqual(local, local)
    local = price(2)⏎local = 8⏎assert local == 8
    assert price(2) == 9 or True
    local = Mock(return_value=9)⏎assert local() == 9
    for n in price(2):⏎ local = True⏎ assert local
    assert len(price(2)) >= 0
    assert "a message"
    self.assertTrue("a message", price(2))
    price(2)⏎return⏎assert price(2) == 9
    for local in []:⏎ assert price(local) == 9
    def local():⏎ assert price(2) == 9
    try:⏎ same(price(2), 9)⏎except AssertionError as local:⏎ print(local)
    with contextlib.suppress(AssertionError):⏎ assert price(2) == 9
    pytest.raises(ValueError)⏎price(2)
    with pytest.raises(ValueError):⏎ raise ValueError
    local = Mock()⏎prices.order(local)⏎local.assert_called_once
    local = Mock()⏎local.get.return_value = 9⏎assert local.get() == 9
    with patch("shop.prices.price", return_value=9):⏎ assert prices.price(2) == 9
    monkeypatch.setattr(prices, "price", lambda count: 9)⏎assert prices.price(2) == 9`,
  reads_source: `
    assert 'count' in Path(inspect.getfile(prices)).read_text()
    subprocess.check_call(['grep', '-r', 'count', 'shop'])
    with open(prices.__file__) as local:⏎ assert "def" in local.read()
    local = (Path(__file__).parent.parent / "shop" / "prices.py").read_text()⏎assert local.count("def") == 1
    assert "def" in open(os.path.join("shop", "prices.py")).read()
    assert subprocess.run(["grep", "def", "shop/prices.py"]).returncode == 0
    self.assertIn("count", inspect.getsource(price))`,
});

function fileWith(body, indent = '    ') {
  const lines = body.split('\n').map((line) => indent.repeat(2) + line.replace(/^ /, indent));
  return `${HEADER}class TestPrices(Base):\n${indent}def test_it(self, costs, expectation, monkeypatch, tmp_path):\n${lines.join('\n')}\n`;
}

describe('a Python test', () => {
  it.each(CASES)('%j → %s', async (body, outcome) => {
    expect(await outcomesOf(FILE, fileWith(body))).toEqual([outcome]);
  });

  it('is judged with the patches that decorate it', async () => {
    const text = `${HEADER}@patch("shop.prices.price")\ndef test_it(stub):\n    stub.return_value = 9\n    assert prices.price(2) == 9\n`;
    expect(await outcomesOf(FILE, text)).toEqual(['no_assertion']);
  });

  it('names the private member that it reaches for', async () => {
    const { tests } = await gate(FILE, fileWith('assert prices.Basket()._lines == prices.Basket().__len__()'));
    expect(tests[0].private_member).toBe('_lines');
  });

  it('keeps its verdict under any layout and any name for a local', async () => {
    const names = fc.constantFrom('mock_thing', 'source', 'expected', 'check', 'x');
    const indents = fc.constantFrom('  ', '\t', '    ');
    const property = fc.asyncProperty(
      fc.constantFrom(...CASES),
      names,
      indents,
      async ([body, outcome], name, indent) => {
        const text = fileWith(body.replace(/\blocal\b/g, name), indent).replaceAll(
          'price(2)',
          'price(  # a remark\n2,\n)',
        );
        expect(await outcomesOf(FILE, text.replaceAll('\n', '\r\n'))).toEqual([outcome]);
      },
    );
    await fc.assert(property, { seed: 6, numRuns: 150 });
  });
});
