// On each runner, a test of a value is kept, and one that mutants can only crash is not.
import { expect, test } from 'vitest';
import { PRICE, codesOf, proofOf } from '../../support/proof.ts';
import { manifest, projectWith } from '../../support/runners.ts';
import { needs } from '../../support/tools.ts';

const OUTCOME = ['keep', 'no_credible_regression'];

async function expectOutcome(repo, file, added, line, request = { coverage: false }) {
  const verdicts = await proofOf(repo, file, added, request);
  expect(Object.values(codesOf(verdicts)), JSON.stringify(verdicts)).toEqual(OUTCOME);
  expect(Object.values(verdicts)[0].card.fails_when).toMatch(new RegExp(`^${file}:${line} in `));
}

const HEADS = {
  vitest:
    "import assert from 'node:assert';\nimport { it } from 'vitest';\nimport { discount } from '../src/price.js';\n",
  jest: "const assert = require('node:assert');\nconst { discount } = require('../src/price.js');\n",
  mocha: "const assert = require('node:assert');\nconst { discount } = require('../src/price.js');\n",
};

test.each(Object.entries(HEADS))('%s', async (runner, head) => {
  const source = runner === 'vitest' ? PRICE : `${PRICE.replace('export ', '')}module.exports = { discount };\n`;
  const old = `${head}it('plain', () => assert.strictEqual(discount(100, 'none'), 100));\n`;
  const repo = projectWith({ 'package.json': manifest(runner), 'src/price.js': source, 'test/price.test.js': old }, [
    runner,
  ]);
  const added = `${old}it('gold', () => assert.strictEqual(discount(100, 'gold'), 80));
it('crashes', () => assert.notEqual(discount(100, 'gold').toFixed(), 'banana'));
`;
  await expectOutcome(repo, 'src/price.js', { 'test/price.test.js': added }, '[56]');
});

test('pytest, where bytecode would hide a mutant of the same size', async (context) => {
  needs(context, 'python3', '-m', 'pytest', '--version');
  const repo = projectWith({
    'pytest.ini': '[pytest]\n',
    'price.py': 'def discount(price):\n    return price - price / 5\n',
  });
  const added = `from price import discount

def test_gold():
    assert discount(100) == 80

def test_crashes():
    assert round(discount(100)) != 12345
`;
  const verdicts = await proofOf(repo, 'price.py', { 'test_price.py': added }, { coverage: false });
  expect(Object.values(codesOf(verdicts))).toEqual(OUTCOME);
  expect(verdicts.test_gold.card.fails_when).toContain('becomes `price + price / 5`');
});

test('go, where one panic ends every test of the package', async (context) => {
  needs(context, 'go', 'version');
  const repo = projectWith({
    'go.mod': 'module shop\n\ngo 1.21\n',
    'price.go': 'package shop\n\nfunc Last(all []int) int {\n\treturn all[len(all)-1]\n}\n',
  });
  const added = `package shop

import "testing"

func TestCrashes(t *testing.T) {
	if Last([]int{1, 2}) == 12345 {
		t.Fatal("banana")
	}
}

func TestLast(t *testing.T) {
	if got := Last([]int{1, 2}); got != 2 {
		t.Fatalf("got %d, want 2", got)
	}
}
`;
  expect(codesOf(await proofOf(repo, 'price.go', { 'price_test.go': added }))).toEqual({
    TestCrashes: 'no_credible_regression',
    TestLast: 'keep',
  });
});

test('cargo, with the tests inside the file that is mutated', async (context) => {
  needs(context, 'cargo', '--version');
  const source = 'pub fn last(all: &[i32]) -> i32 {\n    all[all.len() - 1]\n}\n';
  const repo = projectWith({
    'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
    'src/lib.rs': source,
  });
  const added = `${source}
#[cfg(test)]
mod tests {
    #[test]
    fn is_last() {
        assert_eq!(super::last(&[1, 2]), 2);
    }

    #[test]
    fn crashes() {
        assert_ne!(super::last(&[1, 2]), 12345);
    }
}
`;
  await expectOutcome(repo, 'src/lib.rs', { 'src/lib.rs': added }, 2);
});

test('a coverage tool that cannot start makes no test flaky', async () => {
  const repo = projectWith(
    {
      'package.json': manifest('vitest', { type: 'module' }),
      'vitest.config.js':
        "export default { test: { coverage: { provider: 'custom', customProviderModule: './broken.js' } } };\n",
      'broken.js': "throw new Error('made for another version');\n",
      'a.js': 'export const next = (n) => n + 1;\n',
    },
    ['vitest', '@vitest/coverage-v8'],
  );
  const added = `import { expect, it } from 'vitest';
import { next } from './a.js';
it('adds one', () => expect(next(2)).toBe(3));
`;
  const verdicts = await proofOf(repo, 'a.js', { 'a.test.js': added }, { coverage: false });
  expect(codesOf(verdicts)).toEqual({ 'adds one': 'keep' });
});
