// Clicks through the page of `heal report` in headless Chromium.
import { expect, it } from 'vitest';
import { open, styleOf, texts, tile } from '../../support/browser.ts';
import { measure, moduleOf } from '../../support/functions.ts';
import { MARKUP, ODD_FILE, recordRuns, reportedProject } from '../../support/report.ts';
import { Sandbox } from '../../support/sandbox.ts';

it('leads from the map to a target, its gaps and its command', async () => {
  const sandbox = reportedProject();
  await recordRuns(sandbox, [
    ['coverage', 50, 100],
    ['drain', 70, 100],
    ['coverage', 45, 50],
  ]);
  const page = await open(sandbox);
  expect(await texts(page, '.figures b')).toEqual(['73.3%', '1', '3', '1', '1']);
  const [uncovered, unmeasured, stale] = await Promise.all(
    ['idle.js', 'unknown.js', 'edited.js'].map((name) => styleOf(tile(page, name), 'backgroundImage')),
  );
  expect([uncovered, unmeasured, stale].map((image) => image.split('(')[0])).toEqual([
    'none',
    'repeating-linear-gradient',
    'radial-gradient',
  ]);

  await tile(page, 'shop/').click({ position: { x: 10, y: 10 } });
  expect(await texts(page, '.tile .name')).toEqual(['cart.js', 'idle.js']);
  await tile(page, 'cart.js').hover();
  expect(await page.locator('.tooltip').textContent()).toContain('91.6% covered · 5 commits');
  await tile(page, 'cart.js').click();
  await page.locator('.inspector').getByRole('button', { name: 'total' }).click();
  const opened = page.locator('.target[open]');
  expect(await opened.locator('.line.gap-line').allTextContents()).toEqual(['3✗    return n * 6;']);
  expect(await opened.locator('.source').textContent()).toContain(MARKUP);
  expect(await opened.locator('.reasons').textContent()).toContain('Fix </script><img');
  expect(await page.locator('img').count()).toBe(0);
  await opened.getByRole('button', { name: 'Copy' }).click();
  await opened.getByText('Copied').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('heal tests src/shop/cart.js:total');

  await page.locator('.trail button').first().click();
  await page.getByRole('button', { name: 'Commits', exact: true }).click();
  expect(await tile(page, 'cart.js').textContent()).toBe('cart.js5 commits');
  await page.locator('#hotspots .label').click();
  expect(await texts(page, '.inspector h3')).toEqual(['src/shop/cart.js']);
  expect(await texts(page, '#drift .tally, #skips .tally')).toEqual(['5 commits ahead', '1 of 2']);
  expect(await texts(page, '#trend .value')).toEqual(['50%', '90%']);
  expect(
    await page.locator('#trend .step').evaluateAll((steps) => steps.map((step) => step.matches('.unlike'))),
  ).toEqual([false, true]);
});

it('works by keyboard alone, and opens the target that its address names', async () => {
  const page = await open(reportedProject());
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press(...Array(11).fill('Tab'), 'ArrowRight', 'Enter', 'Home', 'Enter', 'End');
  expect((await texts(page, '.trail button')).slice(1)).toEqual(['src', 'shop']);
  expect(await page.locator('.treemap [aria-live]').textContent()).toMatch(/^src\/shop\/idle\.js\. 0% covered/);
  await press('Escape');
  expect((await texts(page, '.trail button')).slice(1)).toEqual(['src']);

  await press('/');
  await page.keyboard.type('LIB/ odd');
  expect(await texts(page, '.target[open] summary .where')).toEqual([`${ODD_FILE}:1`]);
  await page.keyboard.type('ity');
  expect(await texts(page, '#targets .empty strong')).toEqual(['No target matches']);
  await press('Control+a', 'Backspace', 'Tab', 'Tab', 'Enter');
  const chosen = await texts(page, '.target[open] .command code');
  expect(chosen).toHaveLength(1);
  await page.reload();
  expect(await texts(page, '.target[open] .command code')).toEqual(chosen);
});

it('fits a phone, keeps crowded labels apart, and orders its shades by lightness in both themes', async () => {
  const paths = Array.from({ length: 60 }, (_, at) => `src/a-folder-with-a-rather-long-name/module-number-${at}.js`);
  const edited = (factor) =>
    Object.fromEntries(paths.map((path, at) => [path, moduleOf({ [`aLongName${'X'.repeat(60)}${at}`]: factor })]));
  const sandbox = Sandbox.repository(edited(1));
  sandbox.commit(edited(2));
  measure(sandbox, Object.fromEntries(paths.map((path, at) => [path, at % 2 ? [3] : [2, 3, 5]])));
  const page = await open(sandbox, { viewport: { width: 340, height: 700 }, colorScheme: 'dark' });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(340);
  const boxes = await page
    .locator('#hotspots .label:visible')
    .evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().toJSON()));
  expect(boxes.length).toBeGreaterThan(2);
  const touching = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(boxes.filter((box) => boxes.some((other) => touching(box, other)))).toEqual([]);
  await page.getByRole('button', { name: 'Show 50 more' }).click();
  expect(await page.locator('.target').count()).toBe(60);

  const lightness = async () => {
    const swatches = await page.locator('#map .legend .swatch[class*=shade]:not(.stale)').all();
    const colours = await Promise.all(swatches.map((swatch) => styleOf(swatch, 'backgroundColor')));
    return colours.map((colour) => colour.match(/\d+/g)).map(([r, g, b]) => 0.21 * r + 0.72 * g + 0.07 * b);
  };
  const steps = (values) => values.slice(1).map((value, at) => Math.sign(value - values[at]));
  expect(steps(await lightness())).toEqual([1, 1, 1, 1]);
  await page.getByRole('button', { name: 'Light / dark' }).click();
  expect(steps(await lightness())).toEqual([-1, -1, -1, -1]);
});

it('says what is missing when there are no files, commits, reports or runs', async () => {
  const sandbox = Sandbox.repository();
  const absences = async () => texts(await open(sandbox), '.empty strong');
  const always = ['No commits to compare', 'No tests found'];
  expect(await absences()).toEqual([
    'No source files',
    'Nothing is measured yet',
    'No recorded runs',
    'No targets yet',
    ...always,
  ]);
  sandbox.write({ 'm.js': moduleOf({ only: 1 }) });
  sandbox.git('add', '.');
  measure(sandbox, { 'm.js': [] });
  await recordRuns(sandbox, [['coverage', 6, 6]]);
  expect(await absences()).toEqual(['No commits to plot', 'One run so far: 100% of 6 lines', 'No targets', ...always]);
});
