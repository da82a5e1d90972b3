// A small project in every language, and a way to judge one test in it.
import { createGate } from '../../../src/verify/gate/gate.ts';

const SHOP = {
  'src/price.ts': `export function price(count) { return count * 4; }
export const order = (count, till) => till.ring(price(count));
export function assertPriced(item) { if (!item.price) throw new Error('no price'); }
export const RATE = 4;
export class Basket { private lines = []; _cache = {}; total() { return 0; } }`,
  'src/mail.ts': 'export function send() {}',
  'test/support/index.ts': "export * from './checks';\nexport { default as agrees } from './agrees';",
  'test/support/checks.ts': `import { expect } from 'vitest';
export const same = (a, b) => expect(a).toEqual(b);
export function assertNothing(a) { console.log(a); }
export class Probe { sees(a, b) { same(a, b); } }`,
  'test/support/agrees.ts': "export default function (a, b) { if (a !== b) throw new Error('differs'); }",
  'test/support/old.cjs':
    "const assert = require('assert');\nmodule.exports = { holds(a, b) { assert.equal(a, b); } };",
  'test/fixtures/price.ts': 'export {};',
  'shop/__init__.py': '',
  'shop/prices.py': 'def price(count):\n    return count * 4\n',
  'tests/__init__.py': '',
  'tests/helpers.py': `import unittest
def same(a, b):
    assert a == b
def is_even(a):
    return a % 2 == 0
def assert_nothing(a):
    print(a)
class Base(unittest.TestCase):
    def agrees(self, a, b):
        self.assertEqual(a, b)
`,
  'tests/conftest.py': `import pytest
@pytest.fixture
def costs():
    def check(a, b):
        assert a == b
    return check
`,
  'go.mod': 'module example.com/shop\n',
  'price.go': 'package shop\n\nfunc Price(count int) int { return count * 4 }\n',
  'helpers_test.go': `package shop
import "testing"
func same(tb testing.TB, a, b int) { if a != b { tb.Fatal("differs") } }
func assertNothing(t *testing.T, a int) { t.Log(a) }
type row struct{ in, want int }
func (r row) run(t *testing.T) { same(t, Price(r.in), r.want) }
`,
  'Cargo.toml': '[package]\nname = "shop"\n',
  'src/lib.rs': 'pub fn price(count: i32) -> i32 { count * 4 }\n',
  'tests/common/mod.rs': 'pub fn same(a: i32, b: i32) { assert_eq!(a, b); }\npub fn assert_nothing(_a: i32) {}\n',
  'src/main/scala/shop/Till.scala': 'package shop\nobject Till { def price(count: Int) = count * 4 }\n',
  'src/test/scala/shop/Sums.scala': 'package shop\ntrait Sums { def same(a: Int, b: Int) = assert(a == b) }\n',
  'src/main/java/shop/Price.java': 'package shop;\nclass Price { static int of(int count) { return count * 4; } }\n',
  'src/test/java/shop/Base.java': `package shop;
abstract class Base {
  org.springframework.test.web.servlet.MockMvc mvc;
  void same(int a, int b) { Checks.agree(a, b); }
}`,
  'src/test/java/shop/Checks.java': `package shop;
class Checks {
  static void agree(int a, int b) { org.junit.Assert.assertEquals(a, b); }
  static void assertNothing(int a) { System.out.println(a); }
}`,
};

export const gate = createGate({ paths: Object.keys(SHOP), read: (path) => SHOP[path] });

/** A rule, `unchecked`, or the number of stars. */
const outcomeOf = (test) => test.rule ?? (test.stars || test.verdict);

export async function outcomesOf(path, text) {
  return (await gate(path, text)).tests.map(outcomeOf);
}

/** Rows for `it.each`, from one case a line under each outcome. `⏎` is a line break inside a case. */
export function casesOf(byOutcome) {
  return Object.entries(byOutcome).flatMap(([outcome, lines]) =>
    lines
      .trim()
      .split('\n')
      .map((line) => [line.trim().replaceAll('⏎', '\n'), Number(outcome) || outcome]),
  );
}
