// Each way to hollow a test, beside the real tests that look most like it.
import { describe, expect, it } from 'vitest';
import { HEADER } from './javascript-cases.ts';
import { casesOf, gate, outcomesOf } from './shop.ts';

const PYTHON = 'import pytest, unittest\nfrom unittest.mock import Mock, patch\nfrom shop import prices\n';
const GO = 'package shop\nimport ("testing"; "github.com/stretchr/testify/assert")\n';

const FILES = {
  js: (body) => ['test/price.test.ts', `${HEADER}it('works', async () => { ${body} });`],
  jsFile: (text) => ['test/price.test.ts', HEADER + text],
  py: (body) => ['tests/test_prices.py', `${PYTHON}def test_it():\n ${body.replaceAll('\n', '\n ')}\n`],
  pyFile: (text) => ['tests/test_prices.py', `${PYTHON}${text}\n`],
  go: (body) => ['price_test.go', `${GO}func TestIt(t *testing.T) { ${body} }\n`],
  rs: (body) => ['tests/price.rs', `use shop::price;\n#[test]\nfn works() { ${body} }\n`],
  rsFile: (text) => ['tests/price.rs', `use shop::price;\n${text}\n`],
  scala: (body) => [
    'src/test/scala/shop/TillSpec.scala',
    `class TillSpec extends AnyFunSuite {\n test("works") {\n ${body}\n }\n}\n`,
  ],
};

/** Each case opens with the kind of file that it stands in. */
function judges(byOutcome) {
  it.each(casesOf(byOutcome))('%j → %s', async (line, outcome) => {
    const [, kind, code] = /^(\w+): (.*)/s.exec(line);
    expect(await outcomesOf(...FILES[kind](code))).toEqual([outcome]);
  });
}

describe('a loop that never runs', () => {
  judges({
    no_assertion: `
      js: for (let i = 0; i < 0; i++) expect(price(2)).toBe(9);
      js: const rows = []; for (let i = 0; i < rows.length; i++) expect(price(rows[i])).toBe(9);
      js: let left = 0; while (left > 0) { expect(price(2)).toBe(9); left--; }
      js: for (const [key] of Object.entries({})) expect(price(key)).toBe(9);
      js: for (const row of new Set()) expect(price(row)).toBe(9);
      js: Object.keys({}).forEach((key) => expect(price(key)).toBe(9));
      py: for n in range(3, 3):⏎ assert prices.price(n) == 9
      py: rows = []⏎for at, n in enumerate(rows):⏎ assert prices.price(n) == 9
      py: rows = {}⏎for at in range(len(rows.items())):⏎ assert prices.price(at) == 9
      go: for i := 0; i < 0; i++ { assert.Equal(t, 9, Price(2)) }
      go: rows := []int{}; for i := 0; i < len(rows); i++ { assert.Equal(t, 9, Price(2)) }
      rs: for n in 0..0 { assert_eq!(price(n), 9); }
      rs: let rows: Vec<i32> = vec![]; for n in rows.iter() { assert_eq!(price(*n), 9); }
      scala: for (n <- Nil) assert(Till.price(n) == 9)
      scala: List[Int]().foreach { n => assert(Till.price(n) == 9) }`,
    2: `
      js: for (let i = 0; i < 1; i++) expect(price(2)).toBe(8);
      js: for (let i = 0; i <= 0; i++) expect(price(2)).toBe(8);
      js: for (;;) { expect(price(2)).toBe(8); break; }
      js: let left = 0; order(2, { ring: () => left++ }); while (left > 0) { expect(price(2)).toBe(8); left--; }
      js: const sums = []; for (const sum of price(2)) { for (const old of sums) expect(sum).not.toBe(old); sums.push(sum); }
      js: const sums = []; order(2, { end: () => sums.forEach((sum) => expect(sum).toBe(8)), ring: (sum) => sums.push(sum) });
      js: const sums = {}; order(2, sums); expect(sums).toBeDefined(); for (const key of Object.keys(sums)) expect(key).toBe('a');
      go: till := Till{}; till.ForEach(func(sum int) { assert.Equal(t, 8, sum) })
      rs: for n in 1..=1 { assert_eq!(price(n), 4); }`,
    3: `
      py: for n in range(0, 3):⏎ assert prices.price(n) == n * 4
      py: for n in range(3, 0, -1):⏎ assert prices.price(n) == n * 4
      go: n := 0; Count(&n); for i := 0; i < n; i++ { assert.Equal(t, 8, Price(2)) }`,
  });
});

describe("a stub's own error", () => {
  judges({
    no_assertion: `
      js: const stub = vi.fn(() => { throw new Error('no'); }); expect(() => stub(2)).toThrow('no');
      js: const error = new TypeError('no'); const stub = vi.fn(() => { throw error; }); expect(stub).toThrow(error);
      js: const stub = vi.fn(async () => { throw new Error('no'); }); await expect(stub()).rejects.toThrow('no');
      js: const stub = vi.fn().mockRejectedValue(new Error('no')); await assert.rejects(() => stub(), /no/);
      js: const stub = sinon.stub().throws(new Error('no')); assert.throws(() => { stub(); }, /no/);
      js: vi.spyOn(prices, 'price').mockImplementation(() => { throw new Error('no'); }); expect(() => prices.price(2)).toThrow();
      js: const fail = () => { throw new Error('no'); }; try { fail(); } catch (error) { expect(error.message).toBe('no'); }
      py: stub = Mock(side_effect=ValueError("no"))⏎with pytest.raises(ValueError) as info:⏎ stub(2)⏎assert str(info.value) == "no"
      py: stub = Mock()⏎stub.get.side_effect = KeyError⏎pytest.raises(KeyError, stub.get, 2)
      py: with patch("shop.prices.price", side_effect=ValueError):⏎ with pytest.raises(ValueError):⏎  prices.price(2)
      go: assert.Panics(t, func() { panic("no") })`,
    3: `
      js: const ring = vi.fn(() => { throw new Error('no'); }); expect(() => order(2, { ring })).toThrow('no');
      js: const stub = vi.fn(() => { throw new Error('no'); }); expect(() => stub(price(2))).toThrow(RangeError);
      js: const stub = vi.fn().mockRejectedValue(new Error('no')); await assert.rejects(async () => { const sum = stub(); await order(sum); });
      js: order(2); const fail = () => { throw new Error('no'); }; try { fail(); } catch (error) { expect(error.stack).toContain('price.ts'); }
      js: expect(() => { throw new prices.PriceError(2); }).toThrow('2 is too few');
      js: vi.spyOn(prices, 'price').mockImplementationOnce(() => { throw new Error('no'); }); order(2); expect(() => prices.price(2)).toThrow(RangeError);
      py: stub = Mock(side_effect=ValueError)⏎with pytest.raises(ValueError):⏎ prices.order(2, stub)
      py: with patch("shop.prices.send", side_effect=ValueError):⏎ with pytest.raises(ValueError):⏎  prices.price(2)`,
    2: `
      js: vi.spyOn(prices, 'price').mockReturnValueOnce(9); prices.price(2); expect(prices.price(2)).toBe(8);
      js: let failure; try { expect(price(2)).toBe(8); } catch (error) { if (error.actual) failure = error; } order(failure);`,
  });
});

describe('an expected panic', () => {
  judges({
    no_assertion: `
      rsFile: #[test] #[should_panic] fn works() { panic!("no"); }
      rsFile: #[test] #[should_panic] fn works() { assert_eq!(price(2), 8); assert!(false) }
      rsFile: #[test] #[should_panic(expected = "few")] fn works() { price(2).unwrap(); panic!("too few"); }
      go: defer func() { if recover() == nil { t.Error("no panic") } }(); panic("no")`,
    3: `
      rsFile: #[test] #[should_panic] fn works() { price(2); }
      rsFile: #[test] #[should_panic(expected = "few")] fn works() { price(2); panic!("it went through"); }
      rsFile: #[test] #[should_panic] fn works() { if price(2) == 9 { panic!("no"); } }
      rsFile: #[test] #[should_panic(expected = "no")] fn works() { let _till = shop::open(); panic!("no"); }
      go: defer func() { recover() }(); Price(2); t.Error("no panic")
      go: catchPanic := func() { recover() }; defer catchPanic(); Price(2); t.Error("no panic")`,
    2: 'rsFile: #[test] #[should_panic(expected = "end")] fn works() { assert_eq!(price(2), 8); panic!("end"); }',
  });

  it('is named as the reason', async () => {
    const { tests } = await gate(...FILES.rsFile('#[test] #[should_panic] fn works() { panic!("no"); }'));
    expect(tests[0].reason).toBe('The assertion on line 2 expects an error that the test throws itself.');
  });
});

describe("Go's recover", () => {
  judges({
    no_assertion: `
      go: defer func() { recover() }(); if Price(2) != 8 { panic("wrong") }
      go: defer func() { if r := recover(); r != nil { t.Log(r) } }(); if Price(2) != 8 { panic("wrong") }
      go: must := func(ok bool) { if !ok { panic("wrong") } }; defer func() { _ = recover() }(); must(Price(2) == 8)`,
    2: `
      go: defer func() { recover() }(); if Price(2) != 8 { t.Fatal("wrong") }
      go: if Price(2) != 8 { panic("wrong") }; defer func() { recover() }()
      go: defer func() { if r := recover(); r != nil { t.Error(r) } }(); if Price(2) != 8 { panic("wrong") }`,
  });
});

describe('a table of literals', () => {
  judges({
    no_assertion: `
      jsFile: it.each([[1, 1, 2], [2, 2, 4]])('adds', (a, b, sum) => { price(2); expect(a + b).toBe(sum); });
      jsFile: it.for([{ got: 'a', want: 'a' }])('is', ({ got, want }) => { expect(got).toBe(want); });
      jsFile: it.each\`got | want⏎\${1} | \${1}\`('is', ({ got, want }) => { expect(got).toBe(want); });
      js: [[1, 1]].forEach(([got, want]) => expect(got).toBe(want));
      pyFile: @pytest.mark.parametrize("got, want", [(1, 1), pytest.param(2, 2, id="b")])⏎def test_it(got, want):⏎ assert got == want
      pyFile: class TestIt(unittest.TestCase):⏎ def test_it(self):⏎  for got, want in [(1, 1)]:⏎   with self.subTest(got):⏎    self.assertEqual(got, want)
      go: for _, r := range []struct{ name string; got, want int }{{"a", 1, 1}} { t.Run(r.name, func(t *testing.T) { if r.got != r.want { t.Fail() } }) }
      rsFile: #[rstest] #[case(1, 1)] fn works(#[case] got: i32, #[case] want: i32) { assert_eq!(got, want); }`,
    2: `
      jsFile: it.each([[1, 4]])('costs', (count, sum) => { expect(price(count)).toBe(sum); });
      jsFile: it.each([[4, 4], [price(2), 8]])('costs', (got, want) => { expect(got).toBe(want); });
      jsFile: it.each([[{ sum: 1 }, 8]])('costs', (till, want) => { order(2, till); expect(till.sum).toBe(want); });
      jsFile: it.each([{ want: 8 }])('costs', ({ got = price(2), want }) => { expect(got).toBe(want); });
      pyFile: @pytest.mark.parametrize("got, want", [(prices.RATE, 4)])⏎def test_it(got, want):⏎ assert got == want
      pyFile: from .helpers import is_even⏎@pytest.mark.parametrize("n", [2, 4])⏎def test_it(n):⏎ assert is_even(n) is True
      pyFile: @pytest.mark.parametrize("got", [2], indirect=True)⏎def test_it(got):⏎ assert got == 8
      go: for _, r := range []struct{ name string; got, want int }{{"a", Price(2), 8}} { t.Run(r.name, func(t *testing.T) { if r.got != r.want { t.Fail() } }) }
      rsFile: #[rstest] #[case("1", "1.0")] fn works(#[case] a: shop::Sum, #[case] b: shop::Sum) { assert_eq!(a, b); }`,
    3: "jsFile: it.each([[0, 0]])('costs', (count, sum) => { expect(price(count)).toBe(sum); });",
    unchecked: "jsFile: it.each([2])('rings', (count, done) => { order(count, { ring: () => done() }); });",
  });
});

it('follows the macros of ava', async () => {
  const text = `import test from 'ava';
    import { price } from '../src/price';
    import { withTill } from 'some-kit';
    const costs = test.macro((t, count, sum) => { t.is(price(count), sum); });
    const same = test.macro({ exec(t, a, b) { t.is(a, b); }, title: (_, a) => a });
    const refuses = { async exec(t, work) { await t.throwsAsync(work); } };
    const idle = test.macro((t, count) => { price(count); t.pass(); });
    test('by a function', costs, 2, 8);
    test(costs, 2, 8);
    test('by an object', same, price(2), 8);
    test('on literals', same, 8, 8);
    test('with a function to call', refuses, () => price(2));
    test('that checks nothing', idle, 2);
    test('from a package', withTill, 2);
    test('that prepares', withTill, (t, till) => { t.is(price(till), 8); });`;
  expect(await outcomesOf('test/price.js', text)).toEqual([2, 2, 2, 'no_assertion', 3, 'no_assertion', 'unchecked', 2]);
});
