import { expect, test } from 'vitest';
import { benchFor } from '../../support/bench.ts';
import { GOLD, codesOf, nodeTests, proofOf, shop } from '../../support/proof.ts';
import { manifest, projectWith, verdicts } from '../../support/runners.ts';
import { needs } from '../../support/tools.ts';

test('vitest is not kept warm past a global set-up, which may have read the code', async () => {
  const repo = projectWith(
    {
      'package.json': manifest('vitest', { type: 'module' }),
      'vitest.config.js': "export default { test: { globalSetup: './start.js' } };\n",
      'start.js': "import { a } from './a.js';\nexport default ({ provide }) => provide('a', a());\n",
      'a.js': 'export const a = () => 1;\n',
      'a.test.js': "import { expect, inject, it } from 'vitest';\nit('one', () => expect(inject('a')).toBe(1));\n",
    },
    ['vitest'],
  );
  const bench = await benchFor(repo, 'a.js');
  const runs = [
    await bench.run(undefined, {}),
    await bench.run({ file: 'a.js', text: 'export const a = () => 2;\n' }, {}),
  ];
  expect(runs.map(verdicts)).toEqual([{ one: 'passed' }, { one: 'assertion' }]);
});

test('state that a mutant leaves in a kept worker makes no catch', async () => {
  const source = 'export function a(n) {\n  if (n > 1) globalThis.spoilt = n;\n  return n + 1;\n}\n';
  const repo = projectWith({ 'package.json': manifest('vitest', { type: 'module' }), 'src/a.js': source }, ['vitest']);
  const added = `import { expect, it } from 'vitest';
import { a } from './a.js';
it('sees only earlier runs', () => {
  expect(globalThis.spoilt).toBe(undefined);
  a(1);
});
`;
  const proof = await proofOf(repo, 'src/a.js', { 'src/a.test.js': added }, { coverage: false });
  expect(codesOf(proof)).toEqual({ 'sees only earlier runs': 'no_credible_regression' });
});

test.for([
  ['vitest', 'forks'],
  ['vitest', 'threads'],
  ['vitest 5', 'forks'],
  ['vitest 5', 'threads'],
])('a kept worker of %s in %s follows a file that was compiled before it started', async ([version, pool], context) => {
  const installed = version === 'vitest 5' ? (process.env.HEAL_VITEST_5 ?? '$HEAL_VITEST_5') : undefined;
  if (installed) needs(context, process.execPath, `${installed}/node_modules/vitest/vitest.mjs`, '--version');
  const source = (value) => `export const a = () => ${value} + BASE;\n`;
  const files = {
    'package.json': manifest('vitest', { type: 'module' }),
    'vitest.config.js': `export default { define: { BASE: 10 }, test: { pool: '${pool}', setupFiles: './start.js' } };\n`,
    'start.js': "import './b.js';\n",
    'a.js': source(1),
    'b.js': "export { a as b } from './a.js';\n",
    'a.test.js': `import { expect, it } from 'vitest';
import { b } from './b.js';
it('shows the value', () => expect(b()).toBe(0));
it('shows the run', () => expect((globalThis.runs = (globalThis.runs ?? 0) + 1)).toBe(0));
`,
  };
  const bench = await benchFor(projectWith(files, ['vitest'], installed), 'a.js');
  const shown = async (value, warmth) => {
    const variant = value === 1 ? undefined : { file: 'a.js', text: source(value) };
    const { tests } = await bench.run(variant, { files: ['a.test.js'] }, warmth);
    return tests.map(({ failure }) => Number(failure.actual));
  };
  expect(await shown(1, 'isolated')).toEqual([11, 1]);
  expect(await shown(1, 'reused')).toEqual([11, 1]);
  expect(await shown(2, 'reused')).toEqual([12, 2]);
  expect(await shown(3, 'isolated')).toEqual([13, 1]);
  expect(await shown(4, 'reused')).toEqual([14, 3]);
});

async function mochaRuns(files, variants) {
  const repo = projectWith({ 'package.json': manifest('mocha'), ...files }, ['mocha']);
  const [file] = Object.keys(files);
  const bench = await benchFor(repo, file);
  const runs = [];
  for (const text of variants) runs.push(await bench.run(text && { file, text }, { files: ['test/a.js'] }, 'reused'));
  return runs;
}

test.for([
  ['a global', 'globalThis.spoilt = 1'],
  ['a global that cannot be deleted', "Object.defineProperty(globalThis, 'spoilt', { value: 1 })"],
  ['a patched prototype', 'Object.prototype.spoilt = 1'],
  ['a variable', 'process.env.spoilt = 1'],
  ['a patched built-in module', "require('fs').spoilt = 1"],
  ['a timer', 'setInterval(() => (globalThis.spoilt = 1), 1)'],
  ['a crash', "globalThis.spoilt = 1; throw new Error('no')"],
])('warm mocha passes on nothing of %s to the next run', async ([, code]) => {
  const clean = `require('../a.js');
it('clean', async () => {
  await new Promise((resolve) => setTimeout(resolve, 10));
  require('assert').ok(!(globalThis.spoilt ?? process.env.spoilt ?? require('fs').spoilt));
});
`;
  const runs = await mochaRuns({ 'a.js': '', 'test/a.js': clean }, [undefined, code, undefined]);
  expect(runs.map(({ outcome }) => outcome)).toEqual(['passed', 'failed', 'passed']);
});

test.for(['require', 'await import'])('mocha follows a change to an ES module behind %s()', async (load) => {
  const one = `it('one', async () => require('assert').equal((${load}('../a.mjs')).a, 1));\n`;
  const runs = await mochaRuns({ 'a.mjs': 'export const a = 1;', 'test/a.js': one }, [
    undefined,
    'export const a = 2;',
  ]);
  expect(runs.map(verdicts)).toEqual([{ one: 'passed' }, { one: 'assertion' }]);
});

test('an existing test that cannot run in a thread still has its say', async () => {
  const repo = shop({ 'test/price.test.js': nodeTests(GOLD.replace('{', "{\n  process.chdir('.');")) });
  const proof = await proofOf(repo, 'src/price.js', { 'test/new.test.js': nodeTests(GOLD) });
  expect(codesOf(proof)).toEqual({ gold: 'covered_elsewhere' });
});
