// The list of targets on the page of `heal report`, and its search.
import { expect, it } from 'vitest';
import { hashOf, open, texts } from '../../support/browser.ts';
import { measure, oldRepository } from '../../support/functions.ts';
import { longProject } from '../../support/report.ts';

async function found(page, query) {
  await page.getByRole('searchbox').fill(query);
  return (await texts(page, '.target summary .symbol')).sort();
}

it('finds a target by a line in it, and by its name as a call', async () => {
  const page = await open(longProject());
  const expected = {
    'data.js:17': ['f12'],
    'data.js:18': ['f12'],
    'data.js:19': ['f13'],
    'a.js:17': ['f02', 'f22'],
    './app/core/a.js:17:5': ['f22'],
    '(/home/me/shop/app/core/a.js:17:5)': ['f22'],
    'app\\core\\a.js:17': ['f22'],
    'lib/z.js#L2-L4': ['f30'],
    'z.js:999': [],
    'f12()': ['f12'],
    'F12(': ['f12'],
    'core f22()': ['f22'],
    'z.js:f31()': ['f31'],
    'nothing()': [],
  };
  for (const [query, names] of Object.entries(expected)) expect(await found(page, query), query).toEqual(names);
});

it('lists the targets of `heal targets`, each with its rank', async () => {
  const sandbox = longProject();
  const { targets } = sandbox.json(['targets', '--all']);
  const page = await open(sandbox);
  await page.getByRole('button', { name: 'Show 30 more' }).click();
  expect(await texts(page, '.target summary .symbol')).toEqual(targets.map(({ symbol }) => symbol));
  await found(page, 'f27');
  expect(await texts(page, '.target .rank')).toEqual([String(targets.find(({ symbol }) => symbol === 'f27').rank)]);
});

it('shows a route by its label, finds it by that, and links to it by its name', async () => {
  const route = (method) =>
    `router.${method}('/articles/:slug', (req, res) => {\n  if (req.old) {\n    res.end(${method.length});\n  }\n});\n`;
  const sandbox = oldRepository({ 'routes.js': route('get') + route('delete') });
  measure(sandbox, { 'routes.js': [3, 8] });
  const page = await open(sandbox);
  expect((await texts(page, '.pick .symbol')).sort()).toEqual(['DELETE /articles/:slug', 'GET /articles/:slug']);
  expect(await found(page, 'DELETE /articles/:slug')).toEqual(['DELETE /articles/:slug']);
  expect(await hashOf(page)).toBe('#target=routes.js:router.delete');
});
