import { expect, test } from 'vitest';
import { benchFor } from '../support/bench.ts';
import { manifest, projectWith, verdicts } from '../support/runners.ts';
import { needs } from '../support/tools.ts';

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
  mocha: {
    source: ['a.js', 'exports.a = () => 1;\n', 'exports.a = () => { for (;;); };\n'],
    test: [
      'test/a.js',
      "const { equal } = require('assert');\nconst { a } = require('../a.js');\nit('one', () => equal(a(), 1));\nit('host', () => equal(process.pid, 0));\n",
    ],
  },
  'node --test': {
    source: ['a.mjs', 'export const a = () => 1;\n', 'export const a = () => { for (;;); };\n'],
    test: [
      'a.test.mjs',
      "import { equal } from 'node:assert';\nimport { it } from 'node:test';\nimport { a } from './a.mjs';\nit('one', () => equal(a(), 1));\nit('host', () => equal(process.pid, 0));\n",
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

const OLDER_JEST = `${process.env.HEAL_JAVASCRIPT_RUNNERS ?? '$HEAL_JAVASCRIPT_RUNNERS'}/jest-29`;

test.for([...Object.entries(PROJECTS), ['jest 29', PROJECTS.jest, OLDER_JEST]])(
  'warm %s follows each change, and outlives an endless loop',
  async ([label, project, installed], context) => {
    const runner = installed ? 'jest' : label;
    const isPython = runner === 'pytest';
    if (installed) needs(context, 'test', '-x', `${installed}/node_modules/.bin/jest`);
    if (isPython) needs(context, 'python3', '-m', 'pytest', '--version');
    const [file, text, endless] = project.source;
    const repo = projectWith(
      { 'package.json': manifest(runner), [file]: text, [project.test[0]]: project.test[1] },
      isPython || runner === 'node --test' ? [] : [runner],
      installed,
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
