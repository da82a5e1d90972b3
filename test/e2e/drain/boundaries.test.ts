import { expect, test } from 'vitest';
import * as d from '../../support/drain.ts';

const SOURCES = {
  'src/shell.js': 'export const shell = { run: null };\n',
  'src/shipping.js': `import { shell } from './shell.js';
export function postage(grams, zone) {
  if (zone === 'abroad') {
    shell.run(['print-label', 9 + grams / 100]);
  }
  return 4;
}
`,
};
const IMPORTS = "import { shell } from '../src/shell.js';\nimport { postage } from '../src/shipping.js';";
const patching = (name, act) => `test('${name}', (t) => {
  shell.run = () => {};
  const run = t.mock.method(shell, 'run');
  ${act};
  assert.deepEqual(run.mock.calls[0].arguments, [['print-label', 12]]);
});`;
const TESTS = [
  patching('prints a label', "postage(300, 'abroad')"),
  patching('echoes', "shell.run(['print-label', 12])"),
];
const FATES = { 'prints a label': 'keep', echoes: 'mock_only' };

test('a drain lands a test of the command that the code sends, and cuts one that sends it itself', () => {
  const repo = d.shop(SOURCES);
  const { target } = d.drainWith(repo, [d.writing(TESTS, IMPORTS)]);
  expect(d.fates(target)).toEqual(FATES);
  expect(repo.read(d.NEW_FILE)).toContain('prints a label');
});

test('prove decides likewise', () => {
  const repo = d.shop(SOURCES);
  repo.write(d.writing(TESTS, IMPORTS).files);
  expect(d.fates(repo.json(['prove', d.NEW_FILE], { exit: 1 }))).toEqual(FATES);
});
