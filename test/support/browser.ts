// Opens the page of `heal report` in headless Chromium.
import { afterAll, beforeEach, expect, onTestFinished } from 'vitest';
import { CHROMIUM, launchChromium } from '../../scripts/chromium.mjs';
import { needs } from './tools.ts';

let browser;
beforeEach(async (context) => {
  if (!browser) needs(context, CHROMIUM, '--version');
  browser ??= await launchChromium();
});
afterAll(() => browser?.close());

/** The test fails if the page throws, breaks its own policy, opens a dialog or asks for anything but itself. */
export async function open(sandbox, { hash = '', flags = [], ...options } = {}) {
  const { url } = sandbox.json(['report', ...flags]);
  const page = await browser.newPage({ offline: true, permissions: ['clipboard-read', 'clipboard-write'], ...options });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  page.on('dialog', (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on('request', (request) => request.url().split('#')[0] === url || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url + hash);
  await settled(page);
  return page;
}

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const tile = (page, name) => page.locator('.tile', { has: page.getByText(name, { exact: true }) });
export const styleOf = (locator, name) => locator.evaluate((element, key) => getComputedStyle(element)[key], name);

export const settled = (page) =>
  page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
export const hashOf = (page) => page.evaluate(() => decodeURIComponent(location.hash));

/** Whether all of it is on the screen. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });
