import { expect, test } from 'vitest';
import { withSummaries } from '../../src/verify/proof/card.ts';
import { GOLD, PLAIN, PRICE, nodeTests, shop } from '../support/proof.ts';
import { Sandbox } from '../support/sandbox.ts';

const FILE = 'test/gold.test.js';
const labels = ({ tests }) => tests.map(({ name, verdict, reason }) => `${name}: ${reason ?? verdict}`);

test('a committed test must catch a fault, and a new one a fault that the suite misses', () => {
  const repo = shop({ [FILE]: nodeTests(PLAIN) });
  const added = `test('plain again', () => assert.equal(discount(100, 'none'), 100));
test('hollow', () => { discount(1, 'gold'); });
test('exists', () => assert.ok(discount(1, 'gold') !== undefined));
test('wrong', () => assert.equal(discount(100, 'gold'), 75));
test.skip('later', () => {});
`;
  repo.write({ [FILE]: nodeTests(PLAIN + GOLD + added) });
  const document = repo.json(['prove', FILE], { exit: 1 });
  expect(labels(document)).toEqual([
    'plain: keep',
    'gold: keep',
    'plain again: covered_elsewhere',
    'hollow: no_assertion',
    'exists: weak',
    'wrong: failing',
    'later: skipped',
  ]);
  expect(document.tests[1]).toMatchObject({
    runs: 5,
    passes: 5,
    card: { fails_when: expect.stringMatching(/^src\/price\.js:\d/) },
  });
  expect(repo.git('status', '--porcelain')).toBe(` M ${FILE}`);
});

test('base control tells a pass from a failure, and both from a test that cannot load', () => {
  const repo = shop({ 'src/price.js': PRICE.replace('/ 5', '/ 4') });
  repo.commit({ 'src/price.js': PRICE, [FILE]: nodeTests(GOLD) });
  repo.write({ 'src/again.js': PRICE, 'test/again.test.js': nodeTests(GOLD, '../src/again.js') });
  const { tests } = repo.json(['prove', 'test', '--base', 'HEAD~1']);
  expect(tests.map(({ file, base }) => [file, base.result])).toEqual([
    ['test/again.test.js', 'unavailable'],
    [FILE, 'fail'],
    ['test/price.test.js', 'pass'],
  ]);
  expect(tests[0].base.reason).toContain('again.js');
});

test('a fresh clone finds what was landed, and what has become of it', async () => {
  const card = {
    protects: 'discount: gold',
    fails_when: 'src/price.js:6 in discount: `5` becomes `6`',
    why_new: 'new',
    seam: 'none',
  };
  const landed = await withSummaries(FILE, nodeTests(GOLD), [{ line: 5, card }]);
  const origin = shop();
  expect(origin.json(['prove', '--landed']).tests).toEqual([]);
  origin.commit({ [FILE]: landed });
  const repo = new Sandbox();
  repo.git('clone', '--quiet', origin.root, '.');
  const after = (files, exit, message) => {
    repo.commit(files, message);
    return labels(repo.json(['prove', '--landed'], { exit }));
  };
  expect(after({ [FILE]: null, 'test/moved.test.js': nodeTests(GOLD) }, 0)).toEqual(['gold: keep']);
  const gutted = landed.replace("equal(discount(100, 'gold'), 80)", "notEqual(discount(100, 'gold'), 12345)");
  expect(after({ 'test/moved.test.js': null, [FILE]: gutted }, 1)).toEqual([
    expect.stringMatching(/^gold: (no_credible_regression|weak)$/),
  ]);
  expect(after({ [FILE]: landed.replace("test('gold'", "test.skip('gold'") }, 1)).toEqual(['gold: skipped']);
  expect(after({ [FILE]: null }, 1)).toEqual(['gold: missing']);
  expect(repo.heal(['prove', '--landed']).stdout).toMatch(
    /missing +gold\n.*protected src\/price\.js:discount[^]*Retires-test/,
  );
  repo.write({ 'src/price.js': 'export const price = 1;\n' });
  expect(labels(repo.json(['prove', '--landed']))).toEqual(['gold: retired']);
  expect(after({ 'src/price.js': PRICE }, 0, 'Drop it\n\nRetires-test: gold')).toEqual(['gold: retired']);
});

test.each([
  [[], 'usage'],
  [['src/price.js'], 'no_tests'],
  [['test/price.test.js', '--base', 'nowhere'], 'unknown_ref'],
])('heal prove %j is refused', (args, code) => {
  expect(shop().json(['prove', ...args], { exit: 2 }).error.code).toBe(code);
});
