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
