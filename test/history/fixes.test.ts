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
  ['fix: type of X is wrong at run time'],
  ['Fix a nil pointer found by staticcheck'],
  ['Fix TypeError on empty input'],
  ['fix: log a warning on an empty secret'],
  ['Fix duplicate warnings in the summary'],
  ['Fix date formatting in mails'],
  ['Fix the black border of the dialog'],
  ['Fix the login flow errors'],
  ['fix: write to standard error'],
  ['Fix the types of columns in exports'],
  ['cart: keep the order', 'It was lost.\n\nFixes #12'],
  ['net: check the length', 'Fixes: 0a1b2c3d4e5f ("net: read headers")'],
])('takes %j for a fix', (subject, body) => {
  expect(isFix(subject, body)).toBe(true);
});

it.each([
  ['feat: fix the width of columns'],
  ['docs: fix the example'],
  ['Fix a typo'],
  ['Fix a few more ruff warnings'],
  ['fix: clippy and eslint complaints'],
  ['Fix pyright'],
  ['Fix type warning, remove duplicate route'],
  ['fix types'],
  ['types: fix the route of a middleware'],
  ['fix: type errors in the cart'],
  ['Fix black formatting'],
  ['Fix E501'],
  ['Fix newtool warnings'],
  ['fix: make the checker happy'],
  ['fix: address minor issues detected by Go linters'],
  ['govet: Fix non-constant format string'],
  ['codestyle fixes'],
  ['Fix unused imports'],
  ['[autofix.ci] apply automated fixes'],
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
