import { expect, it } from 'vitest';
import { outlineOf } from '../../src/languages/outline.ts';
import { foldClosures } from '../../src/targets/closures.ts';
import { measure, oldRepository, rankIn, targetsIn } from '../support/functions.ts';

async function keptIn(path, source) {
  return foldClosures((await outlineOf(path, source)).functions).functions.map(({ symbol }) => symbol);
}

it.each([
  ['a.js', 'function f() { const g = () => 1; function h() {} return g; }', ['f']],
  ['a.js', 'function f() { go({ onError() {}, retry: () => 1 }); xhr.onload = () => {}; }', ['f']],
  [
    'a.jsx',
    'function Form() { const send = () => 1; return <form onSubmit={send} rules={{ check() {} }} />; }',
    ['Form'],
  ],
  [
    'a.js',
    'function f() { function add() {} function check() {} return { add, size() {} }; }',
    ['f', 'f.add', 'f.size'],
  ],
  ['a.js', 'function useOn() { const flip = () => 1; return [on, flip]; }', ['useOn', 'useOn.flip']],
  ['a.js', 'function Cart() { this.add = function () {}; }', ['Cart', 'Cart.add']],
  ['a.js', '(function () { function a() {} })();', ['anonymous', 'a']],
  ['a.js', 'function f() { return class C { m() {} }; }', ['f', 'f.C.m']],
  ['a.py', 'def f(g):\n    @functools.wraps(g)\n    def wrapper(): ...\n    return wrapper\n', ['f']],
  ['a.py', 'def make():\n    @app.errorhandler(404)\n    def lost(): ...\n', ['make', 'make.lost']],
  ['a.go', 'package a\nfunc F() H {\n\tg := func() {\n\t\th := func() {}\n\t}\n\treturn g\n}\n', ['F']],
  ['a.rs', 'fn f() { fn g() {} let h = || 1; }', ['f']],
])('keeps what can be called by itself in %s: %s', async (path, source, kept) => {
  expect(await keptIn(path, source)).toEqual(kept);
});

it('keeps the parts of a function that is as long as a module', async () => {
  const source = `function f() {\n  function g() {\n    const h = () => 1;\n  }\n${'  go();\n'.repeat(200)}}\n`;
  expect(await keptIn('a.js', source)).toEqual(['f', 'f.g']);
});

it("adds a closure's risk to its function's", async () => {
  const { functions } = await outlineOf('a.js', 'function f() {\n  const g = () => 1;\n}\nfunction h() {}\n');
  expect(foldClosures(functions).totalsOf([1, 2, 4])).toEqual([3, 4]);
});

it("gives a closure's gap to its function, unless the closure is named", async () => {
  const sandbox = oldRepository({
    'm.js': 'export function outer() {\n  function inner(n) {\n    if (n) go();\n  }\n  return inner;\n}\n',
  });
  measure(sandbox, { 'm.js': [3] });
  expect((await rankIn(sandbox)).targets).toMatchObject([{ target: 'm.js:outer', gaps: [{ kind: 'line', line: 3 }] }]);
  expect(await targetsIn(sandbox, { scopes: ['m.js:outer.inner'] })).toEqual(['m.js:outer.inner']);
  sandbox.write({ 'm.js': sandbox.read('m.js').replace('go()', 'stop()') });
  measure(sandbox, { 'm.js': [3] });
  expect(await targetsIn(sandbox, { changed: true })).toEqual(['m.js:outer']);
});

it('shows a route by its request, which is a scope too', async () => {
  const route = (path) => `router.delete('${path}', (req, res) => {\n  if (req.ok) res.end();\n});\n`;
  const sandbox = oldRepository({ 'm.js': route('/tags') + route('/articles/:slug') });
  measure(sandbox, { 'm.js': [2, 5] });
  expect((await rankIn(sandbox, { scopes: ['DELETE /articles/:slug'] })).targets).toMatchObject([
    { target: 'm.js:router.delete#2', label: 'DELETE /articles/:slug' },
  ]);
});
