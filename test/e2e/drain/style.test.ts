import { expect, test } from 'vitest';
import * as d from '../../support/drain.ts';
import { PROJECT_ROOT } from '../../support/sandbox.ts';

const ESLINT = "export default [{ rules: { 'no-var': 'error', 'no-debugger': 'error' } }];\n";

test('new text is formatted and fixed, a test with a complaint is cut, and old faults are left alone', () => {
  const old = `${d.testFile([d.INLAND])}\ndebugger;\n\n`;
  const repo = d.shop({ '.prettierrc': '{ "semi": false }', 'eslint.config.js': ESLINT, [d.OLD_FILE]: old });
  const fixable = "test('abroad', () => { var price = postage(300, 'abroad'); assert.equal(price, 12); });";
  const unfixable = d.ISLANDS.replace('{\n', '{\n  debugger;\n');
  const env = { PATH: `${PROJECT_ROOT}/node_modules/.bin:${process.env.PATH}` };
  const { document, target } = d.drainWith(repo, [{ append: { [d.OLD_FILE]: `${fixable}\n\n${unfixable}\n` } }], {
    env,
  });
  expect(d.fates(target)).toEqual({ abroad: 'keep', 'islands go by weight': 'lint' });
  expect(repo.read(d.OLD_FILE).replace(/^\/\/.*\n/gm, '')).toBe(
    `${old}test("abroad", () => {\n  let price = postage(300, "abroad")\n  assert.equal(price, 12)\n})\n`,
  );
  expect(document.checks.map(({ tool, ran }) => [tool, ran]).sort()).toEqual([
    ['eslint', true],
    ['prettier', true],
  ]);
});

test.each([
  ['minds case', {}, ['Zebra', 'assert', 'postage', 'test']],
  ['ignores case', { ignoreCase: true }, ['assert', 'postage', 'test', 'Zebra']],
])('imports are put in the order of a sort-imports rule that %s', (_, options, order) => {
  const config = `export default [{ rules: { 'sort-imports': ['error', ${JSON.stringify(options)}] } }];\n`;
  // Were the old test out of order too, that would pass for the project's habit.
  const [first, second, third, ...rest] = d.testFile([d.INLAND]).split('\n');
  const repo = d.shop({ 'eslint.config.js': config, [d.OLD_FILE]: [first, third, second, ...rest].join('\n') });
  const imports = "import Zebra from 'node:os';\nimport * as path from 'node:path';\n";
  const text = d.testFile([d.ISLANDS]).replace(/^(import .*\n)+/, `$&${imports}`);
  const env = { PATH: `${PROJECT_ROOT}/node_modules/.bin:${process.env.PATH}` };
  const { target } = d.drainWith(repo, [{ files: { 'test/islands.test.js': text } }], { env });
  expect(d.fates(target)).toEqual({ 'islands go by weight': 'keep' });
  const names = [...repo.read('test/islands.test.js').matchAll(/^import (?:\{ |\* as )?(\w+)/gm)];
  expect(names.map(([, name]) => name)).toEqual(['path', ...order]);
});
