// A pass on a retry is a pass to the project's own run, and a failure to a proof.
import { expect, test } from 'vitest';
import { codesOf, proofOf } from '../../support/proof.ts';
import { manifest, projectWith, runFor } from '../../support/runners.ts';
import { needs } from '../../support/tools.ts';

const flaky = (options = '', first = '') =>
  `let attempt = 0;\nit('flaky', ${options}function () { ${first} if (attempt++ === 0) throw new Error('first'); });\nit('steady', () => {});\n`;

function attemptsIn({ tests }) {
  return tests.map(({ name, status, failedAttempt }) => [name, status, failedAttempt !== undefined]);
}

test.each([
  ['jest', 'jest', `jest.retryTimes(2);\n${flaky()}`],
  ['vitest', 'vitest --globals --retry 2', flaky()],
  ['vitest', 'vitest --globals', flaky('{ retry: 2 }, ')],
  ['mocha', 'mocha --retries 2', flaky()],
  ['mocha', 'mocha', flaky('', 'this.retries(2);')],
])('%s: `%s` tells of a failed attempt', async (runner, script, text) => {
  const repo = projectWith({ 'package.json': manifest(script), 'test/a.test.js': text }, [runner]);
  expect(attemptsIn(await runFor(repo, 'test/a.test.js', { files: ['test/a.test.js'] }))).toEqual([
    ['flaky', 'passed', true],
    ['steady', 'passed', false],
  ]);
});

test('a new test that needs a retry is flaky, and an old one notices no mutant', async () => {
  const head = "const assert = require('assert');\nconst { double } = require('../src/a.js');\nlet attempt = 0;\n";
  const repo = projectWith(
    {
      'package.json': manifest('mocha --retries 2'),
      'src/a.js': 'function double(n) {\n  return n * 2;\n}\nmodule.exports = { double };\n',
      'test/a.test.js': `${head}it('old', () => assert.equal(double(attempt++ === 0 ? 1 : 2), 4));\n`,
    },
    ['mocha'],
  );
  const added = `${head}it('retried', () => assert.equal(double(attempt++ === 0 ? 1 : 3), 6));\nit('steady', () => assert.equal(double(4), 8));\n`;
  expect(codesOf(await proofOf(repo, 'src/a.js', { 'test/b.test.js': added }))).toEqual({
    retried: 'flaky',
    steady: 'keep',
  });
});

test('pytest tells of a failed attempt', async (context) => {
  needs(context, 'python3', '-c', 'import pytest_rerunfailures');
  const repo = projectWith({
    'pytest.ini': '[pytest]\n',
    'test_a.py':
      'import pytest\nseen = []\n@pytest.mark.flaky(reruns=2)\ndef test_flaky():\n    seen.append(1)\n    assert len(seen) > 1\n@pytest.mark.flaky(reruns=2)\ndef test_red():\n    assert False\ndef test_steady():\n    pass\n',
  });
  expect(attemptsIn(await runFor(repo, 'test_a.py'))).toEqual([
    ['test_flaky', 'passed', true],
    ['test_red', 'failed', false],
    ['test_steady', 'passed', false],
  ]);
});
