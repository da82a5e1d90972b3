import { expect, test } from 'vitest';
import { unloadedCoverage } from '../../src/runners/javascript/probes.ts';

test('statements and branches are counted, and comments, types and ignored code are not', async () => {
  const text = `'use strict';
declare const limit: number;
export function size(kind: string, a?: number) {
  switch (kind) {
    // the usual one
    case 'small': return 1;
    case 'large': /* istanbul ignore next */ default:
  }
  /* istanbul ignore next */
  if (a) throw new Error();
  if (a && (a > 1 || a < -1)) return 2;
}
export const twice = (a: number) =>
  a * 2;
`;
  expect(await unloadedCoverage('a.ts', text)).toEqual({
    hitLines: [],
    missedLines: [4, 6, 11, 13, 14],
    branches: [
      { line: 4, found: 2, hit: 0 },
      { line: 11, found: 5, hit: 0 },
    ],
  });
  expect(await unloadedCoverage('a.ts', `/* c8 ignore file */\n${text}`)).toBeUndefined();
});

test.each([
  ['istanbul', [2, 5, 6, 8, 9]],
  ['c8', [2, 3, 9]],
  ['node', [2, 3, 5, 6, 9]],
  ['any', [2, 9]],
])('%s reads its own hints', async (hints, lines) => {
  const text = `/* istanbul ignore if -- @preserve */
if (a)
  b();
/* v8 ignore next 2 */
c();
d();
/* node:coverage ignore next */
e();
f();
`;
  expect((await unloadedCoverage('a.js', text, hints)).missedLines).toEqual(lines);
});
