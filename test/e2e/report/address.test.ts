// Links to the page of `heal report`, and the browser's Back, Forward and Reload on it.
import { expect, it } from 'vitest';
import { hashOf, isInView, open, settled, texts, tile } from '../../support/browser.ts';
import { measure } from '../../support/functions.ts';
import { MARKUP, ODD_FILE, longProject, reportedProject } from '../../support/report.ts';

const opened = (page) => texts(page, '.target[open] summary .symbol');
const row = (page, name) => page.locator('.target summary', { has: page.getByText(name, { exact: true }) });
const trail = async (page) => (await texts(page, '.trail button')).slice(1);
const scrolled = (page) => page.evaluate(() => scrollY);
const corner = { position: { x: 10, y: 10 } };

it('names the open target in the address, however it was opened', async () => {
  const sandbox = longProject();
  const [, second, third, fourth] = sandbox.json(['targets']).targets;
  const page = await open(sandbox);
  for (const { symbol } of [second, third, fourth]) await row(page, symbol).click();
  expect(await hashOf(page)).toBe(`#target=${fourth.target}`);
  await row(page, second.symbol).click();
  expect(await hashOf(page)).toBe(`#target=${fourth.target}`);
  await row(page, fourth.symbol).click();
  expect(await hashOf(page)).toBe(`#target=${third.target}`);

  await tile(page, 'z.js').click();
  await page.locator('.pick', { hasText: 'f34' }).click();
  expect([await opened(page), await hashOf(page)]).toEqual([['f34'], '#target=lib/z.js:f34']);

  await page.getByRole('searchbox').fill('f27');
  expect([await opened(page), await hashOf(page)]).toEqual([['f27'], '#target=app/core/a.js:f27']);
  await page.getByRole('searchbox').fill('f2');
  expect([await opened(page), await hashOf(page)]).toEqual([[], '#search=f2']);
  await page.getByRole('searchbox').fill('');
  expect(await hashOf(page)).toBe('#targets');
});

it('undoes each zoom and jump with Back, and redoes it with Forward', async () => {
  const page = await open(longProject());
  const first = await opened(page);
  await tile(page, 'app/').click(corner);
  await tile(page, 'api/').click(corner);
  await tile(page, 'data.js').click();
  const pick = page.locator('.pick', { hasText: 'f13' });
  await pick.scrollIntoViewIfNeeded();
  const before = await scrolled(page);
  await pick.click();
  await page.locator('.target[open]').getByRole('button', { name: 'Show on the map' }).click();
  expect(await hashOf(page)).toBe('#map=app/api/data.js');

  await page.goBack();
  expect([await opened(page), await isInView(row(page, 'f13'))]).toEqual([['f13'], true]);
  await page.goBack();
  expect([await opened(page), await scrolled(page)]).toEqual([first, before]);
  expect([await trail(page), await texts(page, '.inspector h3')]).toEqual([['app', 'api'], ['app/api/data.js']]);
  await page.goBack();
  expect(await trail(page)).toEqual(['app']);
  await page.goBack();
  expect([await trail(page), await hashOf(page)]).toEqual([[], '']);
  await page.goForward();
  expect(await trail(page)).toEqual(['app']);

  await page.getByRole('button', { name: 'See all 30' }).click();
  expect(await texts(page, '#targets [role=status]')).toEqual(['30 of 40 targets.']);
  await page.goBack();
  expect(await page.getByRole('searchbox').inputValue()).toBe('');
  await page.getByRole('link', { name: 'Skipped tests' }).click();
  expect(await isInView(page.locator('#skips'))).toBe(true);
  await page.goBack();
  expect([await trail(page), await isInView(page.locator('.figures'))]).toEqual([['app'], true]);
});

it('shows what a link names in view, also after a reload from elsewhere on the page', async () => {
  const page = await open(longProject(), { hash: '#target=lib%2Fz.js%3Af35' });
  expect([await opened(page), await isInView(row(page, 'f35'))]).toEqual([['f35'], true]);
  await page.evaluate(() => scrollTo(0, 0));
  await page.waitForFunction(() => history.state.scroll === 0);
  await page.reload();
  await settled(page);
  expect([await opened(page), await isInView(row(page, 'f35'))]).toEqual([['f35'], true]);

  const [url] = page.url().split('#');
  await page.goto(`${url}#map=app/core`);
  expect([await trail(page), await isInView(page.locator('.trail'))]).toEqual([['app', 'core'], true]);
  await page.goto(`${url}#search=f1`);
  await page.reload();
  expect(await texts(page, '#targets [role=status]')).toEqual(['10 of 40 targets.']);
  await page.goto(`${url}#drift`);
  expect(await isInView(page.locator('#drift'))).toBe(true);
  expect(await texts(page, '.notice')).toEqual([]);
});

it('says that a link is dead, and opens nothing in its place', async () => {
  const page = await open(longProject(), { hash: '#target=app/api/a.js:gone', flags: ['--top', '39'] });
  const notice = page.getByRole('alert');
  expect(await notice.textContent()).toMatch(/names app\/api\/a\.js:gone, which is not a target.*below the first 39/);
  expect([await opened(page), await isInView(notice)]).toEqual([[], true]);
  await notice.getByRole('button', { name: 'See 10 targets in its file' }).click();
  expect([await notice.count(), await page.locator('.target').count()]).toEqual([0, 10]);
  await page.goBack();
  expect(await notice.count()).toBe(1);

  const [url] = page.url().split('#');
  for (const [hash, says] of [
    ['#map=app/gone', 'app/gone, which is not on the map'],
    ['#nowhere%', '#nowhere%, which is not on this page'],
    [`#target=${encodeURIComponent(MARKUP)}`, MARKUP],
  ]) {
    await page.goto(url + hash);
    expect([await notice.textContent(), await isInView(notice)]).toEqual([expect.stringContaining(says), true]);
  }
});

it('links to a file of any name, and says so once its gap is closed', async () => {
  const sandbox = reportedProject();
  const hash = `#target=${encodeURIComponent(`${ODD_FILE}:odd`)}`;
  expect(await opened(await open(sandbox, { hash }))).toEqual(['odd']);
  measure(sandbox, { [ODD_FILE]: [] });
  const page = await open(sandbox, { hash });
  expect(await page.getByRole('alert').textContent()).toContain('It may have been tested');
});

it("brings a tapped file's details into view on a phone, and Back returns to the map", async () => {
  const page = await open(longProject(), { viewport: { width: 375, height: 640 }, hasTouch: true, isMobile: true });
  await page.locator('.treemap').evaluate((map) => map.scrollIntoView({ block: 'end' }));
  const before = await scrolled(page);
  expect(await isInView(page.locator('.inspector .gauge'))).toBe(false);
  await tile(page, 'z.js').tap();
  expect(await texts(page, '.inspector h3')).toEqual(['lib/z.js']);
  expect(await isInView(page.locator('.inspector'))).toBe(true);
  await page.goBack();
  expect(await scrolled(page)).toBe(before);
});
