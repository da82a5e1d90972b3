import { expect, test } from 'vitest';
import * as d from '../../support/drain.ts';

const POSTAGE = "import { postage } from '../src/shipping.js';";

test('a helper or fixture that only a cut test used does not land', () => {
  const repo = d.shop({ 'package.json': '{ "type": "module", "scripts": { "test": "node --test test/*.test.js" } }' });
  const tests = [d.expecting('abroad', "postage(heavy, 'abroad')", 12), d.expecting('again', "postage(light, 'x')", 4)];
  const imports = `${POSTAGE}\nimport { heavy } from './heavy.js';\nimport { light } from './light.js';`;
  const files = {
    [d.NEW_FILE]: d.testFile(tests, imports),
    'test/heavy.js': 'export const heavy = 300;\n',
    'test/light.js': "export { light } from './weights.js';\n",
    'test/weights.js': 'export const light = 300;\n',
  };
  const { target } = d.drainWith(repo, [{ files }]);
  expect(d.fates(target)).toEqual({ abroad: 'keep', again: 'covered_elsewhere' });
  expect(d.changesIn(repo)).toBe(`?? test/heavy.js\n?? ${d.NEW_FILE}`);
});

test('a generator that commits commits nothing of the user, and --commit leaves staged work staged through a hook that formats', () => {
  const file = 'test/[ü] a*b.test.js';
  const repo = d.shop();
  repo.write({ 'notes.txt': 'staged\n' });
  repo.git('add', 'notes.txt');
  repo.write({ 'notes.txt': 'staged\nand more\n' });
  repo.write(
    { '.git/hooks/pre-commit': '#!/bin/sh\nfor f in test/*b.test.js; do echo >>"$f"; done\ngit add test\n' },
    0o755,
  );
  const answer = { files: { [file]: d.testFile([d.ABROAD]) }, shell: 'git add -A && git commit -qm mine' };
  const { target } = d.drainWith(repo, [answer], { flags: ['--commit'] });
  expect([target.files, repo.git('rev-list', '--count', 'HEAD')]).toEqual([[file], '2']);
  expect(repo.git('show', '--format=', '--name-only', '-z', 'HEAD')).toBe(`${file}\0`);
  expect(d.changesIn(repo)).toBe('AM notes.txt');
});

test('settings among the tests, which could silence a check or hide a file, discard the attempt', () => {
  const files = { 'test/.gitignore': 'x\n', 'test/ruff.toml': '', 'test/fixtures/.env': '', 'test/.gitkeep': '' };
  const { target } = d.drainWith(d.shop(), [{ files: { ...d.writing([d.ABROAD]).files, ...files } }], { exit: 1 });
  expect(target.detail.match(/test\/\S+/g)).toEqual(['test/.gitignore', 'test/ruff.toml']);
});

test('a test that is skipped is cut, and is no failure', () => {
  const repo = d.shop();
  const answer = d.writing([d.ABROAD, d.ISLANDS.replace('test(', 'test.skip(')]);
  const { target } = d.drainWith(repo, [answer], { flags: ['--heal', 'off', '--keep-failing'] });
  expect(target.tests.map(({ verdict }) => verdict)).toEqual(['keep', 'reject']);
  expect(repo.read(d.NEW_FILE)).not.toContain('islands');
});
