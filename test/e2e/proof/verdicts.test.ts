import { expect, test } from 'vitest';
import { GOLD, PLAIN, PRICE, codesOf, nodeTests, proofOf, shop } from '../../support/proof.ts';
import { temporaryFolder } from '../../support/sandbox.ts';

const prove = (repo, body, from, request) =>
  proofOf(repo, 'src/price.js', { 'test/new.test.js': nodeTests(body, from) }, request);

test('each test gets the verdict that the mutants show', async () => {
  const verdicts = await prove(
    shop(),
    `${GOLD}
test('gold again', () => assert.equal(discount(100, 'gold'), 80));
test('plain again', () => assert.equal(discount(100, 'none'), 100));
test('only crashes', () => assert.notEqual(discount(100, 'gold').toFixed(), 'banana'));
test('zero is a price', () => assert.equal(discount(0, 'none'), 0));
`,
  );
  expect(codesOf(verdicts)).toEqual({
    gold: 'keep',
    'gold again': 'duplicate_protects',
    'plain again': 'covered_elsewhere',
    'only crashes': 'no_credible_regression',
    'zero is a price': 'keep',
  });
  expect(verdicts.gold.card).toEqual({
    protects: 'discount: gold',
    fails_when: 'src/price.js:6 in discount: `price - price / 5` becomes `price + price / 5`',
    why_new: 'the suite never ran that line',
    seam: 'none',
  });
  // Only the target's own throw shows this boundary.
  expect(verdicts['zero is a price'].card.fails_when).toContain('`price < 0` becomes `price <= 0`');
});

test('a test that fails now and then, or leans on the one before it, is flaky', async () => {
  const counter = JSON.stringify(`${temporaryFolder()}/runs`);
  const verdicts = await prove(
    shop(),
    `import fs from 'node:fs';
let tier = 'none';
test('fifth time', () => {
  tier = 'gold';
  fs.appendFileSync(${counter}, 'x');
  assert.ok(fs.statSync(${counter}).size !== 5);
});
test('leans', () => assert.equal(discount(100, tier), 80));
`,
  );
  expect(codesOf(verdicts)).toEqual({ 'fifth time': 'flaky', leans: 'flaky' });
  expect(verdicts.leans.detail).toContain('by itself');
});

test('an existing test counts though it reaches the target only through other code, and a red one does not', async () => {
  const repo = shop({
    'src/till.js': "import { discount } from './price.js';\nexport const pay = (sum) => discount(sum, 'none');\n",
    'test/price.test.js': nodeTests("test('red', () => assert.equal(discount(100, 'gold'), 1));\n"),
    'test/till.test.js': nodeTests(PLAIN, '../src/till.js').replaceAll('discount', 'pay'),
  });
  expect(codesOf(await prove(repo, PLAIN + GOLD, undefined, { coverage: false }))).toEqual({
    plain: 'covered_elsewhere',
    gold: 'keep',
  });
});

test('a mutant that never ends is no catch', async () => {
  const looping = 'export function discount(price) {\n  while (price) price--;\n  return price;\n}\n';
  const repo = shop({ 'src/price.js': looping, 'test/price.test.js': nodeTests("test('loads', () => {});\n") });
  const { vague } = await prove(repo, "test('vague', () => assert.notEqual(discount(3), 'banana'));\n");
  expect(vague.reason).toBe('no_credible_regression');
});

test('tests of build output need tests.setup, which then runs after each mutant', async () => {
  const repo = shop({ '.gitignore': 'dist\n', 'test/price.test.js': nodeTests(PLAIN, '../dist/price.js') });
  repo.write({ 'dist/price.js': PRICE });
  await expect(prove(repo, GOLD, '../dist/price.js')).rejects.toMatchObject({ code: 'scratch_broken' });
  repo.commit({ 'heal.toml': '[tests]\nsetup = "cp src/price.js dist/"\n' });
  expect(codesOf(await prove(repo, GOLD, '../dist/price.js', { coverage: false }))).toEqual({ gold: 'keep' });
});

test('a test of its own copy of the function is weak, and no fault of the scratch copy', async () => {
  const own = nodeTests(PRICE + GOLD).replace(/import \{ discount.*/, '');
  expect(codesOf(await proofOf(shop(), 'src/price.js', { 'test/new.test.js': own }))).toEqual({
    gold: 'no_credible_regression',
  });
});

test('a test of an application that is not restarted is kept as unproven', async () => {
  const repo = shop({ 'served/price.js': PRICE });
  expect(codesOf(await prove(repo, GOLD, '../served/price.js', { endToEnd: true }))).toEqual({ gold: 'unproven' });
});
