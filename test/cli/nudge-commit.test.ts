// What the nudge says about the commit itself.
import { expect, it } from 'vitest';
import { nudgeInFull } from '../../src/nudge/in-full.ts';
import { nudgeByShortcut } from '../../src/nudge/shortcut.ts';
import { openProject } from '../../src/config/project.ts';
import { renderNudge } from '../../src/output/nudge.ts';
import { measure, moduleOf } from '../support/functions.ts';
import { functionText } from '../support/measured.ts';
import { Sandbox } from '../support/sandbox.ts';

const effort = { expect: () => undefined, progress: () => undefined };

/** The lines about HEAD's commit, without their commands. */
async function news(sandbox) {
  const project = openProject(sandbox.root);
  const nudge = (await nudgeByShortcut(project, effort)) ?? (await nudgeInFull(project, effort));
  return renderNudge(nudge, true)
    .split('\n')
    .slice(1)
    .map((line) => line.replace(/^ +· | · heal tests .*/g, ''))
    .filter((line) => !line.endsWith('uncovered hotspot'));
}

async function commit(sandbox, files) {
  sandbox.commit(files);
  return news(sandbox);
}

const py = (name, body = 'return n * 2') =>
  `def ${name}(n):\n    if n < 0:\n        raise ValueError(n)\n    ${body}\n\n`;
const testOf = (name) => `def test_it():\n    assert ${name}(1)\n`;
const unreached = (subject) => `${subject} and no test is known to reach it`;

it('names new functions that no test reaches, with a report or without', async () => {
  const sandbox = Sandbox.repository({ 'shop.py': py('price'), 'test_shop.py': testOf('price') });
  expect(await news(sandbox)).toEqual([]);
  expect(await commit(sandbox, { 'tax.py': py('duty') })).toEqual([unreached('duty is new')]);
  expect(await commit(sandbox, { 'tax.py': py('duty', 'return n') })).toEqual([unreached('duty changed')]);
  measure(sandbox, { 'shop.py': [] });
  const added = py('refund', 'return -fee(n)') + py('fee') + 'def limit():\n    return 3\n';
  sandbox.commit({ 'shop.py': py('price') + added });
  expect(sandbox.heal(['hook', 'commit']).stdout).toContain(
    `· ${unreached('refund is new')}, nor fee · heal tests shop.py:refund\n`,
  );
});

it.each([
  ['a test in the commit calls it', { 'test_fee.py': testOf('fee') }],
  ['a test calls its caller', { 'b.py': py('total', 'return fee(n)'), 'test_b.py': testOf('total') }],
  ['a covered function calls it', { 'shop.py': `from a import fee\n${py('price', 'return fee(n)')}` }],
  ['it is registered', { 'table.py': 'from a import fee\nRULES = [\n    fee,\n]\n' }],
  ['it has another name', { 'b.py': 'from a import fee as charge\n' }],
  ['a decorator may call it', { 'a.py': `@app.before_request\n${py('fee')}` }],
  ['its route is asked for', { 'a.py': `@app.get('/fees/<n>')\n${py('fee')}`, 'test_a.py': 'get("/fees/1")\n' }],
  ['it only moved', { 'a.py': py('old') + '# Moved here.\n'.repeat(20), 'old.py': null }],
  ['the commit is a sweep', Object.fromEntries(Array.from({ length: 41 }, (_, n) => [`m${n}.py`, py(`f${n}`)]))],
])('is silent about a new function when %s', async (_, files) => {
  const sandbox = Sandbox.repository({ 'shop.py': py('price'), 'old.py': py('old') });
  measure(sandbox, { 'shop.py': [] });
  await news(sandbox);
  expect(await commit(sandbox, { 'a.py': py('fee'), ...files })).toEqual([]);
});

it('takes no import, comment or untested caller for a test', async () => {
  const sandbox = Sandbox.repository({ 'test_a.py': '# fee is still to be tested\n' });
  const files = {
    'a.py': py('fee', 'return n or 1'),
    'b.py': `from a import (\n    fee,\n)\n@app.post(\n    '/orders',\n)\n${py('order', 'return fee(n)')}`,
  };
  expect(await commit(sandbox, files)).toEqual([unreached('fee is new')]);
});

it('names a route by its request', async () => {
  const sandbox = Sandbox.repository({ 'README.md': 'A blog.\n' });
  const route = "router.delete('/articles/:slug', (req, res) => {\n  res.send(req.user ? 204 : 401);\n});\n";
  expect(await commit(sandbox, { 'routes.js': route })).toEqual([unreached('DELETE /articles/:slug is new')]);
});

it('tells a method that nothing calls from one that a base class may call', async () => {
  const method = (head, name) => `export class ${head} {\n  ${name}(n) {\n    return n ? 1 : 2;\n  }\n}\n`;
  const sandbox = Sandbox.repository({ 'a.test.js': 'test("it", () => [new Cart(), new Feed()]);\n' });
  expect(await commit(sandbox, { 'feed.js': method('Feed extends Readable', '_read') })).toEqual([]);
  expect(await commit(sandbox, { 'cart.js': method('Cart', 'total') })).toEqual([unreached('Cart.total is new')]);
});

it('leaves a measured gap alone after a comment, a layout change, or a change that came with its test', async () => {
  const sandbox = Sandbox.repository({ 'm.js': moduleOf({ busy: 2 }) });
  measure(sandbox, { 'm.js': [3] });
  expect(await news(sandbox)).toEqual(['busy is new and has 1 untested line']);
  const change = (from, to, others) => commit(sandbox, { 'm.js': sandbox.read('m.js').replace(from, to), ...others });
  expect(await change('* 2', '* 3')).toEqual(['busy changed and has 1 untested line, as last measured']);
  expect(await change('  return n;', '  // As it is.\n  return n;')).toEqual([]);
  expect(await change('n < 0', 'n<0')).toEqual([]);
  expect(await change('* 3', '* 4', { 'x.test.js': 'test("it", () => busy(-1));\n' })).toEqual([]);
});

it('says which complexity findings and skips the commit opened or closed', async () => {
  const tests = (skip) => `test${skip}('one', () => f(1));\ntest('two', () => g(2));\n`;
  const sandbox = Sandbox.repository({ 'a.js': functionText('f', 12), 'a.test.js': tests('') });
  const worse = ['worse: 1 more skipped test in a.test.js · and 1 more'];
  expect(await commit(sandbox, { 'a.js': functionText('f', 16), 'a.test.js': tests('.skip') })).toEqual(worse);
  sandbox.git('commit', '--quiet', '--amend', '-m', 'Reworded');
  expect(await news(sandbox)).toEqual(worse);
  expect(await commit(sandbox, { 'a.js': functionText('g', 16) })).toEqual([]);
  const moved = { 'a.js': null, 'b.js': functionText('g', 17), 'a.test.js': null, 'b.test.js': `${tests('.skip')};` };
  expect(await commit(sandbox, moved)).toEqual([]);
  expect(await commit(sandbox, { 'b.js': functionText('g', 22), 'b.test.js': tests('') })).toEqual([
    'worse: g has complexity 22, up from 17',
    'better: 1 fewer skipped test in b.test.js',
  ]);
  expect(await commit(sandbox, { 'b.js': functionText('g', 3) })).toEqual(['better: g has complexity 3, down from 22']);
});

it('counts a new test that runs under a condition as no skip', async () => {
  const sandbox = Sandbox.repository({ 'a.test.js': "test('one', () => f(1));\n" });
  const added = "test.skipIf(!db)('two', () => f(2));\n";
  expect(await commit(sandbox, { 'a.test.js': sandbox.read('a.test.js') + added })).toEqual([]);
  expect(await commit(sandbox, { 'a.test.js': added.replace('two', 'one') + added })).toEqual([
    'worse: 1 more skipped test in a.test.js',
  ]);
});

it('credits a commit with coverage that was measured with it in place', async () => {
  const sandbox = Sandbox.repository({ 'm.js': moduleOf({ busy: 2 }), 'n.js': moduleOf({ calm: 2 }) });
  const all = [1, 2, 3, 4, 5, 6];
  measure(sandbox, { 'm.js': all, 'n.js': [] });
  await news(sandbox);
  sandbox.commit({ 'm.test.js': 'test("it", () => busy(-1));\n' });
  measure(sandbox, { 'm.js': [], 'n.js': all });
  expect(await news(sandbox)).toEqual(['better: m.js is 100% covered, from 0% in the report before']);
});

it('says nothing of what a merge brings in', async () => {
  const sandbox = Sandbox.repository({ 'README.md': 'A shop.\n' });
  sandbox.git('checkout', '--quiet', '-b', 'side');
  expect(await commit(sandbox, { 'a.py': py('fee') })).toEqual([unreached('fee is new')]);
  sandbox.git('checkout', '--quiet', '-');
  sandbox.git('merge', '--quiet', '--no-ff', '-m', 'Merge', 'side');
  expect(await news(sandbox)).toEqual([]);
});
