// What the page of `heal report` says of folders, of code that is set aside, and of the trend.
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { open, styleOf, texts, tile } from '../../support/browser.ts';
import { measure, moduleOf, oldRepository } from '../../support/functions.ts';
import { recordRuns, reportedProject } from '../../support/report.ts';

const DATE = String.raw`\d{4}-\d\d-\d\d \d\d:\d\d`;
const corner = { position: { x: 10, y: 10 } };

it("shows each folder's risk in colour and in words, without the code that is set aside", async () => {
  const step = (name) => `exports.${name} = function (knex) {\n  return knex.schema.raw('${name}');\n};\n`;
  const migration = step('up') + step('down');
  const sandbox = oldRepository({
    'risky/idle.js': moduleOf({ idle: 2 }),
    'retired/old.js': `/** @deprecated */\n${moduleOf({ old: 3 })}`,
    'safe/run.js': moduleOf({ run: 4 }),
    'safe/add-users.js': migration,
    'safe/add-tags.js': migration,
    'loading/steps.js': 'console.log(1);\nconsole.log(2);\nconsole.log(3);\nconsole.log(4);\n',
  });
  measure(sandbox, {
    'risky/idle.js': [1, 2, 3, 4, 5, 6],
    'retired/old.js': [2, 3, 4, 5, 6, 7],
    'safe/run.js': [],
    'safe/add-users.js': [1, 2, 3, 4, 5, 6],
    'loading/steps.js': [1, 2, 3, 4],
  });
  const page = await open(sandbox);
  for (const [folder, shade, words] of [
    ['risky/', 'shade-3', 'High risk'],
    ['retired/', 'shade-1', 'Low risk'],
    ['safe/', 'shade-0', 'No risk seen'],
    ['loading/', 'aside', 'Set aside'],
  ]) {
    const colour = await styleOf(page.locator(`#map .legend .${shade}`).first(), 'backgroundColor');
    expect(await styleOf(tile(page, folder), 'backgroundImage'), folder).toContain(colour);
    await tile(page, folder).click(corner);
    expect(await texts(page, '.inspector .risk')).toEqual([words]);
    await page.goBack();
  }
  expect(await texts(page, '.inspector .note')).toContain('1 file at high risk or above: idle.js');

  for (const query of ['old()', 'old.js:4', 'deprecated']) {
    await page.getByRole('searchbox').fill(query);
    expect(await page.locator('.set-aside .row:visible').allInnerTexts()).toEqual([
      'retired/old.js:old\nIt is deprecated',
    ]);
  }
  await page.getByRole('searchbox').fill('add-tags');
  expect(await page.locator('.set-aside .row').innerText()).toMatch(/^safe\/add-tags\.js\nIt is a database migration/);
  await tile(page, 'add-users.js').click();
  expect(await page.locator('.inspector').textContent()).toContain('Set asideIt is a database migration');
  await page.goto(`${page.url().split('#')[0]}#target=retired/old.js:old`);
  expect(await page.getByRole('alert').textContent()).toContain('which is set aside. It is deprecated.');
});

it("dates the trend's runs, and explains a last run that differs from the header", async () => {
  const sandbox = reportedProject();
  await recordRuns(sandbox, [['coverage', 22, 30]]);
  const agreeing = await open(sandbox);
  expect(await agreeing.locator('#trend .empty').textContent()).toMatch(new RegExp(`73.3%.*ran on ${DATE} UTC`));
  expect(await texts(agreeing, '.difference')).toEqual([]);

  fs.rmSync(sandbox.path('.git/heal/runs'), { recursive: true });
  await recordRuns(sandbox, [
    ['coverage', 50, 100],
    ['drain', 70, 100],
    ['coverage', 45, 50],
  ]);
  const page = await open(sandbox);
  expect((await texts(page, '#trend svg text')).filter((text) => text.match(DATE))).toHaveLength(3);
  expect(await page.locator('.difference').textContent()).toMatch(
    new RegExp(`on ${DATE} UTC, measured 90% of 50 lines. The top of the page says 73.3% of 30 lines`),
  );
});
