import { expect, test } from 'vitest';
import * as d from '../../support/drain.ts';

test('a function whose only test the test script leaves out gets no twin, unless it is named', () => {
  const repo = d.shop({
    'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test test/loading.test.js' } }),
    'test/loading.test.js': "import test from 'node:test';\nimport '../src/shipping.js';\ntest('loads', () => {});\n",
  });
  const planFor = (scope) => repo.json(['tests', '--yes', '--dry-run', scope]).targets[0];
  expect(planFor('src/shipping.js').detail).toMatch(/^Its test "inland is flat" at \S+ is deselected/);
  expect(planFor('src/shipping.js:postage').detail ?? '').not.toContain('duplicate');
});
