import path from 'node:path';
import { expect, test } from 'vitest';
import * as d from '../../support/drain.ts';
import { temporaryFolder } from '../../support/sandbox.ts';

test('a disagreement is never repaired, and its patch fits the tree in which its neighbour landed', () => {
  const repo = d.shop();
  const { document, target, calls } = d.drainWith(repo, [d.writing([d.ABROAD, d.WRONG])], { exit: 1 });
  expect([target.outcome, calls.length]).toEqual(['landed', 1]);
  expect(repo.read(d.NEW_FILE)).not.toContain('cost seven');
  repo.git('apply', d.inRun(document, target.failing_patch));
  const [{ line, report }] = document.possible_product_bugs;
  expect(report).toBe(`possible product bug: expected 7, got 8 (${d.NEW_FILE}:${line})`);
  expect(repo.read(d.NEW_FILE).split('\n')[line - 1]).toContain("'islands'), 7)");
});

test('--keep-failing writes the failing test too, and --heal strict writes nothing', () => {
  const repo = d.shop();
  const answers = [d.writing([d.ABROAD, d.WRONG])];
  expect(d.drainWith(repo, answers, { exit: 1, flags: ['--heal', 'strict'] }).target.reason).toBe('strict');
  expect(d.changesIn(repo)).toBe('');
  const { document } = d.drainWith(repo, answers, { exit: 1, flags: ['--keep-failing'] });
  expect(repo.read(d.NEW_FILE).split('\n')[document.possible_product_bugs[0].line - 1]).toContain("'islands'), 7)");
});

test.each([
  [['--heal', 'off'], 1],
  [['--effort', 'low'], 2],
])('%j allows %i calls', (flags, count) => {
  const { target, calls } = d.drainWith(d.shop(), [d.writing([d.ABROAD], d.BAD_IMPORT)], { exit: 1, flags });
  expect(calls).toHaveLength(count);
  expect(target).toMatchObject({ reason: 'tests_failing', tests: [{ verdict: 'failing', reason: 'import' }] });
});

test('a repair that changes a value is held for a person', () => {
  const repo = d.shop();
  const weighing = (grams) =>
    `test('by weight', () => {\n  const parcel = { grams: ${grams} };\n  assert.equal(postage(parcel.grams, 'abroad'), 12);\n});`;
  const answers = [d.writing([weighing(200)], d.BAD_IMPORT), d.writing([weighing(300)])];
  const { document, target, calls } = d.drainWith(repo, answers, { exit: 1 });
  expect(document.needs_human).toMatchObject([{ file: d.NEW_FILE, after: expect.stringContaining('300') }]);
  expect([target.tests[0].verdict, calls.length, d.changesIn(repo)]).toEqual(['needs_human', 2, '']);
});

test('a failure that does not come back is flakiness, not a product bug', () => {
  const repo = d.shop();
  const mark = JSON.stringify(repo.path('.git/ran'));
  const once = `test('not at first', () => {\n  const grams = fs.existsSync(${mark}) ? 300 : 1;\n  fs.writeFileSync(${mark}, '');\n  assert.equal(postage(grams, 'abroad'), 12);\n});`;
  const { document, target } = d.drainWith(repo, [d.writing(["import fs from 'node:fs';", once])], { exit: 1 });
  expect([d.fates(target), document.possible_product_bugs]).toEqual([{ 'not at first': 'flaky' }, []]);
});

test('a test that needs a new export is refused, and does not take its neighbour with it', () => {
  const repo = d.shop({ 'src/shipping.js': `${d.SHIPPING}\nfunction round(n) {\n  return Math.ceil(n);\n}\n` });
  const answer = d.writing(
    [d.expecting('rounds up', 'round(1.2)', 2), d.ABROAD],
    "import { postage, round } from '../src/shipping.js';",
  );
  const flags = ['--heal', 'off', 'src/shipping.js:postage'];
  const exporting = { ...answer, append: { 'src/shipping.js': 'export { round };\n' } };
  expect(d.drainWith(repo, [exporting], { flags, exit: 1 }).target).toMatchObject({
    reason: 'fence',
    tests: [{ reason: 'needs_seam' }, {}],
  });
  const { target } = d.drainWith(repo, [answer], { flags: [...flags, '--top', '1'] });
  expect(d.fates(target)).toEqual({ 'rounds up': 'needs_seam', 'abroad goes by weight': 'keep' });
});

test('a test that leans on an ignored file which the generator wrote does not land', () => {
  const repo = d.shop({ '.gitignore': 'dist\n' });
  repo.write({ 'dist/rates.js': 'export const grams = 100;\n' });
  const answer = d.writing([
    "import { grams } from '../dist/rates.js';",
    d.expecting('by the table', "postage(grams, 'abroad')", 12),
  ]);
  answer.files['dist/rates.js'] = 'export const grams = 300;\n';
  const { document } = d.drainWith(repo, [answer], { exit: 1 });
  expect(document.possible_product_bugs).toMatchObject([{ expected: '12', actual: '10' }]);
});

test("a test that the project's own command would never run does not land", () => {
  const repo = d.shop({
    'package.json': JSON.stringify({ type: 'module', scripts: { test: `node --test ${d.OLD_FILE}` } }),
  });
  const { target } = d.drainWith(repo, [d.writing([d.ABROAD])], { exit: 1 });
  expect([d.fates(target), d.changesIn(repo)]).toEqual([{ 'abroad goes by weight': 'not_collected' }, '']);
});

test('the test that turns an existing one red is found, and the rest land', () => {
  const watcher = d.testFile(
    ["import fs from 'node:fs';", d.expecting('no labels lie about', "fs.existsSync('label.txt')", false)],
    '',
  );
  const manifest = JSON.stringify({ type: 'module', scripts: { test: 'node --test --test-concurrency=1' } });
  const repo = d.shop({ 'package.json': manifest, 'test/tidy.test.js': watcher });
  const littering = d.ISLANDS.replace('{\n', "{\n  fs.writeFileSync('label.txt', '');\n");
  const { target } = d.drainWith(repo, [d.writing(["import fs from 'node:fs';", d.ABROAD, littering])]);
  expect(d.fates(target)).toEqual({ 'abroad goes by weight': 'keep', 'islands go by weight': 'breaks_suite' });
  expect(d.changesIn(repo)).toBe(`?? ${d.NEW_FILE}`);
});

/** A shop with two more files, of which the suite covers less when `isLess`, an expression of `file` and `run`, holds. */
function shopThatCoversLess(isLess) {
  const source = 'export function sign(n) {\n  if (n < 0) {\n    return -1;\n  }\n  return 1;\n}\n';
  const counter = JSON.stringify(path.join(temporaryFolder(), 'runs'));
  const wavering = `fs.appendFileSync(${counter}, '.');
const run = fs.readFileSync(${counter}).length;
test('has a sign', () => {
  for (const [file, sign] of Object.entries({ a, b })) assert.equal(Math.abs(sign(${isLess} ? 1 : -1) * sign(1)), 1);
});`;
  const imports =
    "import fs from 'node:fs';\nimport { sign as a } from '../src/a.js';\nimport { sign as b } from '../src/b.js';";
  return d.shop({
    'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test --test-concurrency=1' } }),
    'src/a.js': source,
    'src/b.js': source,
    'test/sign.test.js': d.testFile([wavering], imports),
  });
}

test.each([
  ['now of one file and now of another', "run > 1 && file === 'ab'[run % 2]"],
  ['in every run but the first', 'run > 1'],
])('no test is blamed when the suite covers less %s', (_, isLess) => {
  const flags = ['src/shipping.js'];
  const { target } = d.drainWith(shopThatCoversLess(isLess), [d.writing([d.ABROAD, d.ISLANDS])], { flags });
  expect(d.fates(target)).toEqual({ 'abroad goes by weight': 'keep', 'islands go by weight': 'keep' });
});

test('the test that makes the suite cover less is found, and the rest land', () => {
  const littering = d.ISLANDS.replace('{\n', "{\n  fs.writeFileSync('label.txt', '');\n");
  const answer = d.writing(["import fs from 'node:fs';", d.ABROAD, littering]);
  const { target } = d.drainWith(shopThatCoversLess("fs.existsSync('label.txt')"), [answer], {
    flags: ['src/shipping.js'],
  });
  expect(d.fates(target)).toEqual({ 'abroad goes by weight': 'keep', 'islands go by weight': 'coverage_lost' });
});
