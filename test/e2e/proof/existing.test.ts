import fs from 'node:fs';
import { expect, test } from 'vitest';
import { GOLD, PLAIN, codesOf, nodeTests, proofOf, shop } from '../../support/proof.ts';
import { temporaryFolder } from '../../support/sandbox.ts';

const TILL = "import { discount } from './price.js';\nexport const pay = (sum, tier) => discount(sum, tier);\n";
const throughTill = (body) => nodeTests(body, '../src/till.js').replaceAll('discount', 'pay');

/** Test files that count how often they are run. Their log is outside the copy, so they run unconfined. */
function counted(texts) {
  const log = `${temporaryFolder()}/log`;
  const line = (file) => `import fs from 'node:fs';\nfs.appendFileSync(${JSON.stringify(log)}, '${file}\\n');\n`;
  return {
    files: Object.fromEntries(Object.entries(texts).map(([file, text]) => [file, line(file) + text])),
    runsOf: (file) => fs.readFileSync(log, 'utf8').split(`${file}\n`).length - 1,
  };
}

test('in a large suite the likeliest file answers first, and only a missed fault runs every file', async () => {
  const crowd = Array.from({ length: 44 }, (_, at) => [`test/a${at}.test.js`, throughTill(PLAIN)]);
  const { files, runsOf } = counted({ ...Object.fromEntries(crowd), 'test/z.test.js': throughTill(GOLD) });
  const repo = shop({ 'src/till.js': TILL, ...files });
  const zero = "test('zero', () => assert.equal(discount(0, 'gold'), 0));\n";
  const added = { 'test/new.test.js': nodeTests(GOLD + zero) };
  const verdicts = await proofOf(repo, 'src/price.js', added, { coverage: false, unconfined: true });
  expect(codesOf(verdicts)).toEqual({ gold: 'covered_elsewhere', zero: 'keep' });
  expect(verdicts.zero.card.why_new).toContain('46 existing tests');
  // The baseline, the faults in the guard that no test has, and the fault that is new.
  expect(runsOf('test/a9.test.js')).toBeLessThanOrEqual(3);
});

test('in a long file, the test that noticed one mutant is asked alone about the next', async () => {
  const log = `${temporaryFolder()}/log`;
  const slow = `import fs from 'node:fs';
for (let at = 0; at < 40; at++) test('slow ' + at, () => fs.appendFileSync(${JSON.stringify(log)}, 'x'));\n`;
  const repo = shop({ 'test/price.test.js': nodeTests(slow + GOLD) });
  const verdicts = await proofOf(
    repo,
    'src/price.js',
    { 'test/new.test.js': nodeTests(GOLD) },
    { coverage: false, unconfined: true },
  );
  expect(codesOf(verdicts)).toEqual({ gold: 'covered_elsewhere' });
  // The baseline, the unchanged code, the first mutant, and the unchanged code again before a refusal stands.
  expect(fs.statSync(log).size).toBe(4 * 40);
});

test('a per-test record spares the files that do not run the target, until the tree changes', async () => {
  const idle = nodeTests("test('idle', () => assert.ok(discount));\n");
  const { files, runsOf } = counted({ 'test/idle.test.js': idle, 'test/till.test.js': throughTill(GOLD) });
  const repo = shop({ 'src/till.js': TILL, ...files });
  const prove = () =>
    proofOf(repo, 'src/price.js', { 'test/new.test.js': nodeTests(GOLD) }, { coverage: false, unconfined: true });
  repo.json(['coverage', '--per-test']);
  const withBaseline = runsOf('test/idle.test.js') + 1;
  expect(codesOf(await prove())).toEqual({ gold: 'covered_elsewhere' });
  expect(runsOf('test/idle.test.js')).toBe(withBaseline);

  repo.write({ 'test/till.test.js': throughTill(PLAIN), 'test/idle.test.js': nodeTests(GOLD) });
  expect((await prove()).gold.detail).toContain('test/idle.test.js');
});

test('a suite that is too slow to ask is not run, and only a catch on a line that it never ran counts', async () => {
  const { files, runsOf } = counted({ 'test/till.test.js': throughTill(PLAIN) });
  const repo = shop({ 'src/till.js': TILL, ...files });
  const zero = "test('zero', () => assert.equal(discount(0, 'none'), 0));\n";
  const prove = (patienceMs) =>
    proofOf(
      repo,
      'src/price.js',
      { 'test/new.test.js': nodeTests(zero + GOLD) },
      { suiteMs: 60_000, patienceMs, unconfined: true },
    );
  const hurried = await prove(30_000);
  expect(codesOf(hurried)).toEqual({ zero: 'suite_not_asked', gold: 'keep' });
  expect(hurried.zero.detail).toContain('would take too long');
  expect(runsOf('test/till.test.js')).toBe(1);
  expect(codesOf(await prove(undefined))).toEqual({ zero: 'keep', gold: 'keep' });
});
