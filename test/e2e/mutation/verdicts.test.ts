// Under each runner, every verdict has to be that of the plain suite on the plainly changed file.
import { expect, test } from 'vitest';
import { changesBy, expectPlainRunsToAgree, nodeProject, nodeTests } from '../../support/mutation.ts';
import { manifest, projectWith } from '../../support/runners.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

const statusesIn = ({ mutants }) => [...new Set(mutants.map(({ status }) => status))].sort();

const CART = `const LIMIT = 2;
const seen = [];
function note(item) {
  seen.push(item);
  return item + 1;
}
function isFull() {
  return seen.length >= LIMIT;
}
function unused(value) {
  return -value;
}
`;
/** The second test runs nothing of \`note\`, and passes only after the first. */
const CART_TESTS = `it('notes', () => { note(1); note(2); });
it('is full then', () => { if (!isFull()) throw new Error('not full'); });
`;
const REQUIRED = {
  'src/cart.js': `${CART}module.exports = { note, isFull, unused };\n`,
  'test/cart.test.js': `const { note, isFull } = require('../src/cart.js');\n${CART_TESTS}`,
};

test.for([
  [
    'vitest',
    ['run'],
    {
      'src/cart.ts': `${CART}export { note, isFull, unused };\n`,
      'test/cart.test.ts': `import { it } from 'vitest';\nimport { note, isFull } from '../src/cart';\n${CART_TESTS}`,
    },
  ],
  ['jest', [], REQUIRED],
  ['mocha', [], REQUIRED],
])('%s, with a test that leans on another', ([runner, args, files]) => {
  const repo = projectWith({ 'package.json': manifest(runner), ...files }, [runner]);
  const found = repo.json(['mutate']);
  expect(statusesIn(found)).toEqual(['killed', 'not_covered', 'survived']);
  expect(changesBy(found, 'killed')).toContain('`seen.push(item)` is removed');
  const program = { vitest: 'vitest.mjs', jest: 'bin/jest.js', mocha: 'bin/mocha.js' }[runner];
  expectPlainRunsToAgree(repo, found.mutants, [process.execPath, `node_modules/${runner}/${program}`, ...args]);
});

test('node:test, with an endless loop, a child process and a test that reads the source', () => {
  const source = `export function count(to) {
  let total = 0;
  while (total < to) total += 1;
  return total;
}
export function greet() {
  return 'hello';
}
export function marker() {
  return 7;
}
`;
  const repo = nodeProject(source, nodeTests('count', 'assert.equal(count(3), 3);'), {
    'test/other.test.js': `import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
test('in a child', () => {
  const code = "import('./src/m.js').then((m) => console.log(m.greet()))";
  assert.equal(execFileSync(process.execPath, ['-e', code], { encoding: 'utf8' }), 'hello\\n');
});
test('as text', () => assert.match(fs.readFileSync('src/m.js', 'utf8'), /return 7;/));
`,
  });
  const found = repo.json(['mutate']);
  expect(changesBy(found, 'timeout')).toEqual(['`total += 1` becomes `total -= 1`']);
  expect(changesBy(found, 'killed')).toEqual(
    expect.arrayContaining(["`'hello'` becomes `''`", '`return 7` becomes `return 8`']),
  );
  expectPlainRunsToAgree(repo, found.mutants, [process.execPath, '--test']);
});

const PRICES = `import functools

RATES = {"gold": 2, "plain": 3}
GOLD = RATES["gold"]


@functools.lru_cache
def base():
    return 10


def price(tier="plain"):
    if tier == "gold":
        return base() * GOLD
    return base() * RATES[tier]


def label(count):
    print("counting")
    return "many" if count > 1 else "one"
`;

test.for([
  [
    'pytest',
    `from shop import base, label, price

EXPECTED = label(2)


def test_warm():
    base()


def test_prices():
    assert (price(), price("gold")) == (30, 20)


def test_agrees_with_itself():
    assert label(2) == EXPECTED
`,
  ],
  [
    'unittest',
    `import unittest

from shop import price


class PriceTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.gold = price("gold")

    def test_gold(self):
        self.assertEqual(self.gold, 20)
`,
  ],
])('%s, with constants, a default, a cache and code that runs outside tests', ([runner, tests], context) => {
  needs(context, 'python3', '-c', 'import pytest');
  const settings = { 'heal.toml': `[tests]\nrunner = "${runner}"\n` };
  const repo = Sandbox.repository({ 'pyproject.toml': '', 'shop.py': PRICES, 'test_shop.py': tests, ...settings });
  const found = repo.json(['mutate']);
  expect(changesBy(found, 'killed')).toEqual(
    expect.arrayContaining(['`return 10` becomes `return 11`', '`"gold": 2` becomes `"gold": 3`']),
  );
  expect(statusesIn(found)).toContain('survived');
  const quiet = runner === 'pytest' ? ['-p', 'no:cacheprovider'] : [];
  expectPlainRunsToAgree(repo, found.mutants, ['python3', '-B', '-m', runner, ...quiet]);
});

test('Go', (context) => {
  needs(context, 'go', 'version');
  const repo = Sandbox.repository({
    'go.mod': 'module shop\n\ngo 1.19\n',
    'fee.go': `package shop

const limit = 10

func Fee(cents int) (int, error) {
	rate := 3
	if cents > limit {
		rate = 2
	}
	return cents * rate, nil
}

func Unused() bool { return true }
`,
    'fee_test.go': `package shop

import "testing"

func TestFee(t *testing.T) {
	if got, _ := Fee(5); got != 15 {
		t.Fatal(got)
	}
}
`,
  });
  const found = repo.json(['mutate']);
  expect(statusesIn(found)).toEqual(['killed', 'not_covered', 'survived']);
  expectPlainRunsToAgree(repo, found.mutants, ['go', 'test', './...']);

  repo.write({ 'fee_test.go': `${repo.read('fee_test.go')}\nfunc TestUnused(t *testing.T) { t.Fatal(Unused()) }\n` });
  const { mutants } = repo.json(['mutate']);
  expect(statusesIn({ mutants: mutants.filter(({ symbol }) => symbol === 'Unused') })).toEqual(['not_run']);
  expect(changesBy({ mutants }, 'survived')).toEqual(changesBy(found, 'survived'));
});

test('Rust, with a constant function and a mutant that does not compile', (context) => {
  needs(context, 'cargo', '--version');
  const repo = Sandbox.repository({
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n\n[lib]\ndoctest = false\n',
    'src/lib.rs': `#![deny(warnings)]
const fn limit() -> u32 {
    10
}

pub mod prices {
    pub fn fee(cents: u32) -> u32 {
        let rate = if cents > super::limit() { 2 } else { 3 };
        cents * rate
    }

    pub fn joined(left: String, right: &str) -> String {
        left + right
    }
}

#[test]
fn small_fee() {
    assert_eq!(prices::fee(5), 15);
    assert_eq!(prices::joined("a".into(), "b"), "ab");
}
`,
  });
  const found = repo.json(['mutate']);
  expect(changesBy(found, 'unviable')).toEqual(['`left + right` becomes `left - right`']);
  expect(changesBy(found, 'killed')).toContain('`cents * rate` becomes `cents / rate`');
  expectPlainRunsToAgree(repo, found.mutants, ['cargo', 'test', '--offline']);
});

test('tests that import an installed copy give no verdict', (context) => {
  needs(context, 'python3', '-c', 'import pytest');
  const source = 'def fee(cents):\n    return cents * 3\n';
  const tests =
    'import sys\nsys.path.insert(0, "site")\nfrom shop import fee\n\ndef test_fee():\n    assert fee(1) == 3\n';
  const repo = Sandbox.repository({
    'pyproject.toml': '',
    'src/shop.py': source,
    'site/shop.py': source,
    'tests/test_shop.py': tests,
  });
  const found = repo.json(['mutate', 'src/shop.py']);
  expect(statusesIn(found)).toEqual(['not_run']);
  expect(found.notes[0]).toContain('installed copy');
});
