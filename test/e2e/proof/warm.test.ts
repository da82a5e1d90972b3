import { expect, onTestFinished, test } from 'vitest';
import { openProject } from '../../../src/config/project.ts';
import { createScratch } from '../../../src/runners/scratch/scratch.ts';
import { findSuites } from '../../../src/runners/suites.ts';
import { Bench } from '../../../src/verify/proof/bench.ts';
import { codesOf, proofOf } from '../../support/proof.ts';
import { manifest, projectWith, verdicts } from '../../support/runners.ts';
import { needs } from '../../support/tools.ts';

async function benchFor(repo, file) {
  const project = openProject(repo.root);
  const bench = new Bench(await createScratch(project), (await findSuites(project)).suiteOf(file));
  onTestFinished(() => bench.close().then(bench.scratch.remove));
  return bench;
}

/** `one` wants the source to say 1. `host` always fails, to show the process that started the tests' own. */
const PROJECTS = {
  vitest: {
    source: ['a.js', 'export const a = () => 1;\n', 'export const a = () => { for (;;); };\n'],
    test: [
      'a.test.js',
      "import { expect, it } from 'vitest';\nimport { a } from './a.js';\nit('one', () => expect(a()).toBe(1));\nit('host', () => expect(process.pid).toBe(0));\n",
    ],
  },
  jest: {
    source: ['a.js', 'exports.a = () => 1;\n', 'exports.a = () => { for (;;); };\n'],
    test: [
      'a.test.js',
      "const { a } = require('./a.js');\nit('one', () => expect(a()).toBe(1));\nit('host', () => expect(process.pid).toBe(0));\n",
    ],
  },
  pytest: {
    source: ['a.py', 'def a():\n    return 1\n', 'def a():\n    while True: pass\n'],
    test: [
      'test_a.py',
      'import os\nfrom a import a\ndef test_one():\n    assert a() == 1\ndef test_host():\n    assert os.getppid() == 0\n',
    ],
  },
};

test.for(Object.entries(PROJECTS))(
  'warm %s follows each change, and outlives an endless loop',
  async ([runner, project], context) => {
    const isPython = runner === 'pytest';
    if (isPython) needs(context, 'python3', '-m', 'pytest', '--version');
    const [file, text, endless] = project.source;
    const repo = projectWith(
      { 'package.json': manifest(runner), [file]: text, [project.test[0]]: project.test[1] },
      isPython ? [] : [runner],
    );
    const bench = await benchFor(repo, file);
    const run = (changed, request) =>
      bench.run(changed && { file, text: changed }, { files: [project.test[0]], ...request }, 'reused');
    const runs = [await run(), await run(text.replace('1', '2')), await run(), await run(text.replace('1', '3'))];
    expect(runs.map(({ tests }) => tests[0].failure?.actual)).toEqual([undefined, '2', undefined, '3']);
    const hosts = new Set(runs.map(({ tests }) => Number(tests[1].failure.actual)));
    expect([...hosts]).toEqual([expect.toSatisfy((pid) => pid > 0 && pid !== process.pid)]);
    const { name } = runs[0].tests[0];
    expect(verdicts(await run(undefined, { names: [name] }))).toEqual({ [name]: 'passed' });
    expect((await run(endless, { timeoutMs: 500 })).outcome).toBe('timed_out');
    expect((await run()).tests.map(({ status }) => status)).toEqual(['passed', 'failed']);
  },
);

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
