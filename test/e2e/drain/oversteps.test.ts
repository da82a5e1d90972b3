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
    'test/weights.js': 'export const light = 1;\n',
  };
  const { target } = d.drainWith(repo, [{ files }]);
  expect(d.fates(target)).toEqual({ abroad: 'keep', again: 'covered_elsewhere' });
  expect(d.changesIn(repo)).toBe(`?? test/heavy.js\n?? ${d.NEW_FILE}`);
});

test('a generator that commits commits nothing of the user, and --commit leaves staged work staged', () => {
  const file = 'test/[ü] a*b.test.js';
  const repo = d.shop();
  repo.write({ 'notes.txt': 'staged\n' });
  repo.git('add', 'notes.txt');
  repo.write({ 'notes.txt': 'staged\nand more\n' });
  const answer = { files: { [file]: d.testFile([d.ABROAD]) }, shell: 'git add -A && git commit -qm mine' };
  const { target } = d.drainWith(repo, [answer], { flags: ['--commit'] });
  expect([target.files, repo.git('rev-list', '--count', 'HEAD')]).toEqual([[file], '2']);
  expect(repo.git('show', '--format=', '--name-only', '-z', 'HEAD')).toBe(`${file}\0`);
  expect(d.changesIn(repo)).toBe('AM notes.txt');
});
