import { expect, it } from 'vitest';
import { listLines, share } from '../../src/system/wording.ts';

it('rounds a share down, but not below what it exactly is', () => {
  expect([share(29, 100), share(2, 3), share(9999, 10_000), share(0, 0)]).toEqual(['29%', '66.6%', '99.9%', '-']);
});

it('lists lines as ranges, and counts those that it leaves out', () => {
  expect([listLines([7]), listLines([1, 2, 3, 5, 8, 9], 2)]).toEqual(['line 7', 'lines 1-3, 5 and 2 more']);
});
