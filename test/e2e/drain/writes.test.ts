// What a drain may do to the user's files and history.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import * as d from '../../support/drain.ts';
import { manifest, projectWith } from '../../support/runners.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

const raw = (text) => Buffer.from(text, 'latin1');
const rawIn = (repo, file) => fs.readFileSync(repo.path(file), 'latin1');

/** With a mark, Latin-1, mixed line ends and no final one. */
const MESSY = `\xef\xbb\xbf${d.testFile([d.INLAND]).replaceAll('\n', '\r\n')}// Gr\xf6\xdfe  \n\r\n// end`;

test('the built-in generator adds to a messy file, and its patch and report are sound', () => {
  const repo = d.shop({ [d.OLD_FILE]: raw(MESSY) });
  repo.commit({ 'src/shipping.js': d.SHIPPING.replace('abroad', 'étranger→') }, 'fix: \x1b[2J\x1b]0;title\x07 zones');
  const document = repo.json(['tests', '--yes']);
  const landed = rawIn(repo, d.OLD_FILE);
  expect(landed.slice(0, MESSY.length)).toBe(MESSY);
  expect(raw(landed.slice(MESSY.length)).toString()).toMatch(/^(.*\r\n)+$/);
  expect(repo.read(d.OLD_FILE)).toContain("'étranger→'");
  expect(repo.run('node', ['--test']).status).toBe(0);
  expect(repo.read(d.inRun(document, 'report.md'))).not.toMatch(/[^\P{Cc}\n]/u);
  repo.git('checkout', '.');
  repo.git('apply', d.inRun(document, document.targets[0].patch));
  expect(rawIn(repo, d.OLD_FILE)).toBe(landed);
});

test('a generator and a formatter that save the file in their own way change no old byte', () => {
  const repo = projectWith(
    {
      'package.json': manifest('node --test', { type: 'module', devDependencies: { prettier: '3' } }),
      '.prettierrc': '{}',
      'src/shipping.js': d.SHIPPING,
      [d.OLD_FILE]: raw(MESSY),
    },
    ['prettier', '.bin/prettier'],
  );
  const resaved = raw(MESSY)
    .toString()
    .slice(1)
    .replace(/ *\r?\n/g, '\n');
  const tests = [d.ABROAD.replace('abroad goes', 'à l’étranger'), "test('idle', () => {});"];
  const { target } = d.drainWith(repo, [{ files: { [d.OLD_FILE]: `${resaved}\n\n${tests.join('\n\n')}\n` } }]);
  expect(d.fates(target)).toEqual({ 'à l’étranger by weight': 'keep', idle: 'no_assertion' });
  const landed = rawIn(repo, d.OLD_FILE);
  expect(landed.slice(0, MESSY.length)).toBe(MESSY);
  expect(raw(landed.slice(MESSY.length)).toString()).toMatch(
    /^(.*\r\n)+test\("à l’étranger by weight", .*\r\n(.*\r\n)+$/,
  );
});

test('Python that declares Latin-1 is tested, in a file that declares it too', (context) => {
  needs(context, 'python3', '-c', 'import pytest, coverage');
  const head = '# -*- coding: latin-1 -*-\n';
  const old = `${head}from drinks import drink  # th\xe9\n\n\ndef test_none():\n    assert drink(0) == "th\xe9"`;
  const body = '    if cups > 1:\n        return "caf\xe9s \\u20ac"\n    return "th\xe9"\n';
  const repo = Sandbox.repository({
    'pytest.ini': '[pytest]\n',
    'drinks.py': raw(`${head}def drink(cups: int) -> str:\n${body}`),
    'test_drinks.py': raw(old),
  });
  repo.json(['tests', '--yes']);
  const landed = rawIn(repo, 'test_drinks.py');
  expect([landed.slice(0, old.length), landed.slice(old.length)]).toEqual([
    old,
    expect.stringContaining('"caf\xe9s \\u20ac"'),
  ]);
  expect(repo.run('python3', ['-m', 'pytest']).status).toBe(0);
});

const dearer = d.SHIPPING.replace('9 +', '19 +');
const DEARER = d.writing([d.ABROAD.replace('12', '22')]);
const WITH_HELPER = d.writing([d.ABROAD], "import { postage } from './helper.js';");
const APPENDED = { append: { [d.OLD_FILE]: `\n${d.ABROAD}\n` } };
const mark = (flag, file) => ['update-index', `--${flag}`, file];

test.each([
  [
    'uncommitted code',
    { 'src/shipping.js': dearer },
    undefined,
    DEARER,
    /without your uncommitted changes \(src\/shipping\.js\)/,
  ],
  [
    'code with hidden edits',
    { 'src/shipping.js': dearer },
    mark('skip-worktree', 'src/shipping.js'),
    DEARER,
    /src\/shipping\.js/,
  ],
  [
    'an untracked helper',
    { 'test/helper.js': "export * from '../src/shipping.js';\n" },
    undefined,
    WITH_HELPER,
    /test\/helper\.js/,
  ],
  [
    'a test file with hidden edits',
    { [d.OLD_FILE]: `// mine\n${d.testFile([d.INLAND])}` },
    mark('assume-unchanged', d.OLD_FILE),
    APPENDED,
    /held uncommitted/,
  ],
  ['a marked test file', {}, mark('skip-worktree', d.OLD_FILE), APPENDED, /marked skip-worktree/],
  ['a bisection', {}, ['bisect', 'start'], APPENDED, /a bisection is under way/],
])('with %s, --commit writes the tests and says why it makes no commit', (_, files, command, answer, why) => {
  const repo = d.shop();
  const head = repo.git('rev-parse', 'HEAD');
  repo.write(files);
  if (command) repo.git(...command);
  const { document, target } = d.drainWith(repo, [answer], { flags: ['--commit', 'postage'] });
  expect([target.outcome, repo.git('rev-parse', 'HEAD')]).toEqual(['landed', head]);
  expect(document.notes).toEqual([expect.stringMatching(why)]);
  expect(repo.read(target.files[0])).toContain('abroad goes by weight');
});

test('--commit is not held up by changes that the tests do not need, nor by a sparse checkout', () => {
  const repo = d.shop({ [d.OLD_FILE]: '', 'src/shipping.test.js': d.testFile([d.INLAND]) });
  repo.git('sparse-checkout', 'set', '--cone', 'src');
  repo.write({ 'src/shipping.js': d.SHIPPING.replace('6 +', '7 +'), 'notes.txt': '' });
  const { document } = d.drainWith(repo, [d.writing([d.ABROAD])], { flags: ['--commit', 'postage'] });
  expect([document.notes, repo.git('show', '--format=', '--name-status')]).toEqual([[], `A\t${d.NEW_FILE}`]);
  expect([d.changesIn(repo), repo.exists(d.NEW_FILE)]).toEqual([' M src/shipping.js\n?? notes.txt', true]);
});

test('nothing lands over a file that a sparse checkout hides', () => {
  const repo = d.shop();
  repo.git('sparse-checkout', 'set', '--cone', 'src');
  const { target } = d.drainWith(repo, [{ files: { [d.OLD_FILE]: d.testFile([d.ABROAD]) } }], {
    flags: ['postage'],
    exit: 1,
  });
  expect([target.reason, d.changesIn(repo)]).toEqual(['unsafe_path', '']);
});

test('no generator is called for a target whose test file is hidden', () => {
  const repo = d.shop({ 'test/other.test.js': d.testFile([d.INLAND], 'const postage = () => 4;') });
  repo.git(...mark('skip-worktree', d.OLD_FILE));
  repo.write({ [d.OLD_FILE]: null });
  const { target, calls } = d.drainWith(repo, [APPENDED], { flags: ['postage'] });
  expect([target.outcome, target.reason, calls]).toEqual(['skipped', 'unsafe_path', []]);
});
