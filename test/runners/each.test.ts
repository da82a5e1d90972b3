// One run of each runner that needs only Node. test/e2e/runners goes through their corners.
import { expect, test } from 'vitest';
import { failureOf, manifest, projectWith, runFor, verdicts } from '../support/runners.ts';

const PRICE = `exports.share = function (price, tier) {
  if (price < 0) {
    return 0;
  }
  return price / tier.parts;
};
`;
const ODD = 'with \0 in it';
const TESTS = `const assert = require('node:assert');
const { share } = require('../src/price.js');
it('whole', () => assert.strictEqual(share(7, { parts: 1 }), 7));
it('wrong', () => assert.strictEqual(share(100, { parts: 2 }), 40));
it('crash', () => assert.strictEqual(share(1), 1));
it('with \\0 in it', () => assert.strictEqual(share(7, { parts: 7 }), 1));
it.skip('later', () => {});
`;

test.for([
  ['vitest run --globals', ['vitest', '@vitest/coverage-v8']],
  ['jest', ['jest']],
  ['mocha', ['mocha']],
])('%s tells a failed check from a crash and a file that does not load', async ([script, packages]) => {
  const repo = projectWith(
    { 'package.json': manifest(script), 'src/price.js': PRICE, 'test/price.test.js': TESTS },
    packages,
  );
  const run = await runFor(repo, 'src/price.js');
  expect(verdicts(run)).toEqual({
    whole: 'passed',
    wrong: 'assertion',
    crash: 'source-bug',
    [ODD]: 'passed',
    later: 'skipped',
  });
  expect((await runFor(repo, 'src/price.js', { names: [ODD] })).outcome).toBe('passed');
  expect(failureOf(run, 'wrong')).toMatchObject({ expected: '40', actual: '50', line: 4 });
  const { coverage } = await runFor(repo, 'src/price.js', { coverage: true });
  expect(coverage.get('src/price.js').missedLines).toEqual([3]);

  repo.write({ 'test/price.test.js': TESTS.replace('price.js', 'nowhere.js') });
  const { loadErrors } = await runFor(repo, 'src/price.js');
  expect(loadErrors).toMatchObject([{ file: 'test/price.test.js', failure: { category: 'import' } }]);
});

test("vitest's coverage comes from the project's own provider, where it has one", async () => {
  const repo = projectWith(
    {
      'package.json': manifest('vitest run --globals'),
      'vitest.config.mjs': `export default { test: { coverage: { provider: 'custom', customProviderModule: 'own.mjs' } } };`,
      'own.mjs': "throw new Error('The own provider was loaded.');",
      'src/price.js': PRICE,
      'test/price.test.js': TESTS,
    },
    ['vitest', '@vitest/coverage-v8'],
  );
  expect(JSON.stringify(await runFor(repo, 'src/price.js', { coverage: true }))).toContain('own provider was loaded');
});

test('vitest says why it could not start a worker', async () => {
  const files = { 'package.json': manifest('vitest run --environment nowhere'), 'src/price.js': PRICE };
  const repo = projectWith({ ...files, 'test/price.test.js': TESTS }, ['vitest']);
  const { loadErrors } = await runFor(repo, 'src/price.js');
  expect(loadErrors[0].failure.message).toMatch(/Failed to start .*\n.*nowhere/);
});

test("a project's own command is read through its JUnit file", async () => {
  const junit = `<testsuite>
    <testcase classname="Price" name="whole"/>
    <testcase name="wrong"><failure message="expected: &lt;40&gt; but was: &lt;50&gt;">at PriceTest.java:9</failure></testcase>
    <testcase name="crash"><failure type="ArithmeticException" message="/ by zero"/></testcase>
    <testcase name="later"><skipped/></testcase>
  </testsuite>`;
  const settings = '[tests.custom_runner]\ncommand = "cp answer.xml junit.xml"\njunit = "junit.xml"\n';
  const repo = projectWith({ 'heal.toml': settings, 'answer.xml': junit, 'Price.java': '' });
  const run = await runFor(repo, 'Price.java');
  expect(verdicts(run)).toEqual({ whole: 'passed', wrong: 'assertion', crash: 'source-bug', later: 'skipped' });
  expect(failureOf(run, 'wrong')).toMatchObject({ expected: '40', actual: '50' });

  repo.write({ 'heal.toml': settings.replace('cp answer.xml junit.xml', 'true') });
  expect((await runFor(repo, 'Price.java')).outcome).toBe('no_results');
});
