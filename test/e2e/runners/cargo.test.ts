import { beforeEach, expect, test } from 'vitest';
import { openProject } from '../../../src/config/project.ts';
import { createScratch } from '../../../src/runners/scratch/scratch.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { failureOf, projectWith, runFor, verdicts } from '../../support/runners.ts';
import { needs } from '../../support/tools.ts';

const PRICE = `pub fn discount(price: i32, parts: i32) -> i32 {
    assert!(price >= 0, "negative price");
    if parts == 1 {
        return 0;
    }
    price - price / parts
}
`;
const SOURCE = 'shop/src/price.rs';
const inline = (tests) => `${PRICE}#[cfg(test)]\nmod tests {\n    use super::*;\n${tests}\n}\n`;
const GOLD = '#[test]\nfn gold() { assert_eq!(shop::price::discount(100, 5), 80); }\n';

function shop(files) {
  return projectWith({
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml': '[workspace]\nmembers = ["shop"]\nresolver = "2"\n',
    'shop/Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
    'shop/src/lib.rs': '/// ```\n/// assert_eq!(shop::price::discount(4, 2), 2);\n/// ```\npub mod price;\n',
    [SOURCE]: PRICE,
    ...files,
  });
}

beforeEach((context) => needs(context, 'cargo', '--version'));

test('a panic is an assertion only in test code, even inside one file', async () => {
  const repo = shop({
    'shop/tests/outside.rs': GOLD,
    [SOURCE]: inline(`#[test] fn wrong() { assert_eq!(discount(100, 5), 75); }
#[test] fn backwards() { assert_eq!(75, discount(100, 5)); }
#[test] fn own_assert() { discount(-1, 5); }
#[test] fn crash() { discount(1, 0); }
#[test] fn unwraps() { discount(1, 1).checked_div(0).unwrap(); }
#[test] #[should_panic] fn no_panic() { discount(1, 1); }
#[test] #[ignore = "slow"] fn later() {}`),
  });
  const run = await runFor(repo, SOURCE);
  expect(verdicts(run)).toEqual({
    wrong: 'assertion',
    backwards: 'assertion',
    own_assert: 'source-bug',
    crash: 'source-bug',
    unwraps: 'source-bug',
    no_panic: 'assertion',
    later: 'skipped',
    gold: 'passed',
    'price (line 1)': 'passed',
  });
  expect(run.tests.find(({ name }) => name === 'wrong')).toMatchObject({
    file: SOURCE,
    line: 11,
    suite: ['price', 'tests'],
  });
  expect(failureOf(run, 'wrong')).toMatchObject({ expected: '75', actual: '80', line: 11 });
  expect(failureOf(run, 'backwards')).toMatchObject({ expected: '75', actual: '80' });
  expect(failureOf(run, 'own_assert').thrownAt).toEqual({ file: SOURCE, line: 2 });
  expect((await runFor(repo, SOURCE, { files: [SOURCE], names: ['none'] })).outcome).toBe('no_tests');

  // The copy has the first build's output, and must not take it for its own.
  const scratch = await createScratch(openProject(repo.root));
  const copy = new Sandbox(scratch.root);
  const outside = { files: ['shop/tests/outside.rs'] };
  expect(verdicts(await runFor(repo, SOURCE, outside, scratch))).toEqual({ gold: 'passed' });
  copy.write({ [SOURCE]: PRICE.replace('price - ', 'price + ') });
  expect(verdicts(await runFor(repo, SOURCE, outside, scratch))).toEqual({ gold: 'assertion' });
  scratch.remove();
});

test('coverage leaves out the tests inside a source file, and is told apart by test', async (context) => {
  needs(context, 'llvm-cov', '--version');
  const repo = shop({ [SOURCE]: inline('#[test]\nfn idle() {}'), 'shop/tests/outside.rs': GOLD });
  const run = await runFor(repo, SOURCE, { coverage: true, perTest: true });
  expect(run.coverage.get(SOURCE)).toMatchObject({ hitLines: [1, 2, 3, 5, 6, 7], missedLines: [4] });
  const reached = run.linesByTest.map(({ name, lines }) => [name, lines.get(SOURCE).includes(6)]);
  expect(Object.fromEntries(reached)).toEqual({ gold: true, idle: false });
  expect(repo.git('status', '--porcelain')).toBe('');
});

test.for([
  ['import', 'use shop::nowhere;\n'],
  ['type', '#[test]\nfn a() { shop::price::discount("1", 2); }\n'],
  ['setup', '#[test]\nfn a() { std::process::exit(0); }\n'],
])('a file that does not compile or finish is a load error of kind %s', async ([category, text]) => {
  const run = await runFor(shop({ 'shop/tests/a.rs': text }), SOURCE, { files: ['shop/tests/a.rs'] });
  expect(run).toMatchObject({ outcome: 'failed', loadErrors: [{ file: 'shop/tests/a.rs', failure: { category } }] });
});
