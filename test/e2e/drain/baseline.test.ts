import fs from 'node:fs';
import { expect, test } from 'vitest';
import * as d from '../../support/drain.ts';
import { Sandbox } from '../../support/sandbox.ts';

const TAX = 'export function tax(sum) {\n  if (sum > 100) {\n    return sum * 0.2;\n  }\n  return 0;\n}\n';
const USES_TAX = "import { tax } from '../src/tax.js';";
const NO_TAX = d.expecting('small sums are free', 'tax(1)', 0);
const BROKEN = d.testFile([NO_TAX], `${USES_TAX}\nimport 'not-installed';`);
const AT_ZERO = d.expecting('one gram is flat', "postage(1, 'inland')", 4);

const stepsOf = (repo, options) => repo.heal(['tests', '--dry-run'], options).stderr;
const errorOf = (repo, args, env) => repo.json(args, { exit: 2, env }).error;
/** A test file that loads only while a variable is not set. */
const fragile = (tests, imports) =>
  `${d.testFile(tests, imports)}\nif (process.env.BROKEN) throw new Error('the fixtures are missing');\n`;

test("a suite that cannot load stops the drain with the runner's cause", () => {
  const repo = d.shop({ [d.OLD_FILE]: d.testFile([d.INLAND], "import 'not-installed';") });
  const { code, message } = errorOf(repo, ['tests', '--yes']);
  expect(code).toBe('baseline_failed');
  expect(message).toContain("Cannot find package 'not-installed'");
});

test('a broken test file takes out the sources that it may run, and no others', () => {
  const repo = d.shop({ 'src/tax.js': TAX, 'test/tax.test.js': BROKEN });
  expect(errorOf(repo, ['tests', '--yes', 'src/tax.js']).message).toMatch(/test\/tax.test.js[^]*not-installed/);
  const { document, target } = d.drainWith(repo, [d.writing([d.ABROAD])]);
  expect(document.targets.map(({ file }) => file)).toEqual(['src/shipping.js']);
  expect(target.outcome).toBe('landed');
  expect(document.notes.join()).toMatch(/Left out src\/tax.js.*not-installed/);
  expect(repo.read(d.inRun(document, 'lcov.info'))).not.toContain('tax.js');
});

test('`heal prove` does not call a catch new while a file that may make it is broken', () => {
  const repo = d.shop({ 'src/tax.js': TAX, 'test/tax.test.js': BROKEN });
  repo.write({ 'test/new.test.js': d.testFile([NO_TAX], USES_TAX), [d.NEW_FILE]: d.testFile([d.ABROAD]) });
  expect(errorOf(repo, ['prove', 'test/new.test.js']).message).toContain('not-installed');
  expect(repo.json(['prove', d.NEW_FILE]).status).toBe('passed');
});

test('coverage far below the last good run stops the drain, until it is recorded', () => {
  const more = d
    .testFile([d.ABROAD, d.ISLANDS, d.INLAND])
    .replaceAll("', () =>", "', { skip: !!process.env.SKIP }, () =>");
  const repo = d.shop({
    [d.OLD_FILE]: `${more}\ntest('refuses', () => assert.throws(() => refuse()));\n`.replace(
      '{ postage }',
      '{ postage, refuse }',
    ),
    'src/shipping.js': `${d.SHIPPING}export function refuse() {\n  throw new Error('no');\n}\n`,
  });
  repo.json(['coverage']);
  repo.write({ 'README.md': 'changed' });
  const env = { SKIP: '1' };
  expect(errorOf(repo, ['tests', '--dry-run'], env).message).toMatch(/the last good run had[^]*skipped 3 of its 4/);
  repo.json(['coverage'], { env });
  expect(repo.json(['tests', '--dry-run'], { env }).targets[0].target).toBe('src/shipping.js:postage');
});

test('a coverage run is the baseline, with no copy, until the tree, the settings or an ignored env file change', () => {
  const repo = d.shop({ '.gitignore': '.env\ncoverage\n' });
  const measured = repo.json(['tests', '--dry-run']);
  for (const change of [{ '.env': 'A=1' }, { 'heal.toml': '[tests]\ntop = 2\n' }, { 'src/tax.js': TAX }]) {
    repo.json(['coverage']);
    expect(stepsOf(repo)).not.toMatch(/Copying|Measuring/);
    if (change['.env']) expect(repo.json(['tests', '--dry-run'])).toEqual(measured);
    repo.write(change);
    expect(stepsOf(repo)).toContain('Measuring');
  }
});

test("a drain's run is the next one's baseline, and taking its tests back is no fall", () => {
  const repo = d.shop({ [d.OLD_FILE]: d.testFile(["test('loads', () => assert.ok(postage));"]) });
  const { document } = d.drainWith(repo, [d.writing([d.ABROAD, d.ISLANDS, d.INLAND])]);
  expect(stepsOf(repo)).toContain(`coverage of run ${document.run_id}`);
  expect(repo.json(['tests', '--dry-run']).coverage.before).toEqual(document.coverage.after);
  fs.rmSync(`${repo.root}/${d.NEW_FILE}`);
  expect(repo.json(['tests', '--dry-run']).coverage.before).toEqual(document.coverage.before);
});

test('with a stored baseline, a suite that cannot load in the copy stops the drain before any test is written', () => {
  const repo = d.shop({ [d.OLD_FILE]: fragile([d.INLAND]) });
  repo.json(['coverage']);
  const { flags, calls } = d.scripted([d.writing([AT_ZERO])]);
  expect(errorOf(repo, ['tests', '--yes', ...flags], { BROKEN: '1' }).message).toContain('the fixtures are missing');
  expect(calls()).toEqual([]);
});

test('a file that passed in the baseline and not in the copy neither proves a test nor is blamed on one', () => {
  const repo = d.shop({ 'test/z.test.js': fragile([AT_ZERO, d.ISLANDS]) });
  const { totals } = repo.json(['coverage']);
  const { document, target } = d.drainWith(repo, [d.writing([AT_ZERO, d.ABROAD])], { env: { BROKEN: '1' } });
  expect(d.fates(target)).toEqual({ 'one gram is flat': 'suite_not_asked', 'abroad goes by weight': 'keep' });
  expect(target.tests[0].detail).toContain('the fixtures are missing');
  expect(document.coverage.after.lines_hit).toBeGreaterThan(totals.lines_hit);
});

test('beside a slow suite only the files with new tests run again, unless a helper came with them', () => {
  const slow = d.testFile(["test('waits', () => new Promise((done) => setTimeout(done, 8000)));"], '');
  const repo = d.shop({ 'test/slow.test.js': slow });
  const { flags } = d.scripted([d.writing([d.ABROAD])]);
  repo.json(['coverage']);
  const { stdout, stderr } = repo.heal(['tests', '--yes', '--json', ...flags]);
  expect(stderr).toContain('Running the 1 file with new tests');
  expect(stderr).not.toContain('whole suite');
  expect(JSON.parse(stdout).coverage.after.lines_hit).toBe(repo.json(['coverage']).totals.lines_hit);

  const imports = "import { postage } from '../src/shipping.js';\nimport { GRAMS } from './fixtures/grams.js';";
  const islands = d.testFile([d.ISLANDS.replace('400', 'GRAMS')], imports);
  const files = { 'test/islands.test.js': islands, 'test/fixtures/grams.js': 'export const GRAMS = 400;\n' };
  expect(repo.heal(['tests', '--yes', ...d.scripted([{ files }]).flags]).stderr).toContain('whole suite');
});

test.for([
  ['runner_missing', { 'package.json': '{"scripts":{"test":"mocha"}}', 'a.js': TAX, 'test/a.test.js': '' }],
  ['runner_missing', { 'pytest.ini': '', 'a.py': 'A = 1\n', 'test_a.py': '', '.venv/pyvenv.cfg': '' }],
  [
    'no_generator',
    {
      'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\n',
      'src/lib.rs': 'pub fn one() {}\n',
      'tests/shop.rs': '',
    },
  ],
])('%s is said before any copy', ([code, files]) => {
  const { stdout, stderr } = Sandbox.repository(files).heal(['tests', '--yes', '--json'], { exit: 2 });
  expect(JSON.parse(stdout).error.code).toBe(code);
  expect(stderr).not.toContain('Copying');
});
