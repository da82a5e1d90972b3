import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

test('a new file goes where the test script looks, and a doc example that disagrees fails the run', () => {
  const repo = Sandbox.repository({
    'package.json': JSON.stringify({ scripts: { test: 'node --test spec/*.js' } }),
    'lib/tax.js': `/** @example gross(100); // => 120 */
exports.gross = function (net) {
  if (net < 0) throw new RangeError('negative amount');
  return net * 1.25;
};
`,
  });
  const { status, stdout } = repo.heal(['tests', '--yes']);
  expect([status, stdout]).toEqual([1, expect.stringContaining('expected 120, got 125 (lib/tax.js:1)')]);
  const written = repo.read('spec/tax.test.js');
  expect(written).toContain('RangeError');
  expect(written).not.toContain('gross(100)');
});
