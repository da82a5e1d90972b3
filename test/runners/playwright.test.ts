// Playwright's runner, on tests that open no browser. test/e2e/agents/browser.test.ts opens one.
import { expect, test } from 'vitest';
import { pageError } from '../../src/runners/playwright/page-error.ts';
import { failureOf, manifest, projectWith, runFor, verdicts } from '../support/runners.ts';

const FILE = 'e2e/cart.spec.js';

test('a failed expectation has its values, its line and its suite', async () => {
  const spec = `import { expect, test } from '@playwright/test';
test.describe('cart', () => {
  test('right', () => expect(4 * 3).toBe(12));
  test('wrong', () => expect(4 * 3).toBe(13));
  test.skip('later', () => {});
});`;
  const files = { 'package.json': manifest('', { type: 'module' }), 'playwright.config.js': 'export default {};\n' };
  const run = await runFor(projectWith({ ...files, [FILE]: spec }, ['@playwright/test']), FILE, { files: [FILE] });
  expect(verdicts(run)).toEqual({ right: 'passed', wrong: 'assertion', later: 'skipped' });
  expect(run.tests[0].suite).toEqual(['cart']);
  expect(failureOf(run, 'wrong')).toMatchObject({ expected: '13', actual: '12', line: 4 });
});

test('a wait for an element that never came is a lost selector, but text that never came is a failed check', () => {
  const outOfTime = [{ message: 'Test timeout of 30000ms exceeded.' }, { message: "  - waiting for locator('#buy')" }];
  expect(pageError(outOfTime, true)).toMatchObject({ timedOut: false, message: outOfTime[1].message });
  const message = "Error: expect(locator).toBeVisible() failed\nLocator: getByText('13')\nError: element(s) not found";
  expect(pageError([{ message }], false)).toMatchObject({ assertion: true, expected: "getByText('13')" });
});
