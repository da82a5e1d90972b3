import { expect, it } from 'vitest';
import { isFix } from '../../src/history/functions/fixes.ts';

it.each([
  ['fix(cart)!: round half up'],
  ['Fixed rounding of refunds'],
  ['Small fixes to rounding'],
  ['Round half up, fixes #3'],
  ['Fix the count of fixes'],
  ['BUG: wrong sign in the total'],
  ['[bugfix] keep the order'],
  ['PAY-12 hotfix for double charges'],
  ['proxy: close idle connections (fix #12)'],
  ['🐛 Keep the order'],
  ['Revert "Cache the totals"'],
  ['Prevent a panic on empty input'],
  ['cart: keep the order', 'It was lost.\n\nFixes #12'],
  ['net: check the length', 'Fixes: 0a1b2c3d4e5f ("net: read headers")'],
])('takes %j for a fix', (subject, body) => {
  expect(isFix(subject, body)).toBe(true);
});

it.each([
  ['feat: fix the width of columns'],
  ['docs: fix the example'],
  ['Fix a typo'],
  ['fix(tests): wait longer'],
  ['Fix flaky test (#12)'],
  ['fixup! Cache the totals'],
  ['Add a prefix and a fixture'],
  ['Avoid a copy'],
  ['Rank functions by their past fixes'],
  ['List the fixes in the notes'],
  ['Shuffle with a fixed seed'],
  ['cart: add vouchers', 'Fixes #12'],
])('takes %j for no fix', (subject, body) => {
  expect(isFix(subject, body)).toBe(false);
});
