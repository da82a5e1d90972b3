import { expect, it } from 'vitest';
import { measure, moduleOf, oldRepository, rankIn, targetsIn } from '../support/functions.ts';

const CART = 'class Cart {\n  sum() {\n    go();\n  }\n  clear() {\n    go();\n  }\n}\n';

it('takes paths, symbols, lines, finding ids and parts of names', async () => {
  const sandbox = oldRepository({
    'src/cart.js': CART,
    'src/a/m.js': moduleOf({ parse: 2, sumAll: 2 }),
    'src/b/m.js': moduleOf({ parse: 3 }),
  });
  measure(sandbox, { 'src/cart.js': [3, 6], 'src/a/m.js': [3, 9], 'src/b/m.js': [3] });
  const meanings = {
    'src/b': ['src/b/m.js:parse'],
    'b/m.js': ['src/b/m.js:parse'],
    'src/a/m.js:parse': ['src/a/m.js:parse'],
    'src/a/m.js:9': ['src/a/m.js:sumAll'],
    'coverage_pct:src/b/m.js:*': ['src/b/m.js:parse'],
    Cart: ['src/cart.js:Cart.clear', 'src/cart.js:Cart.sum'],
    sum: ['src/cart.js:Cart.sum'],
    'cart:Cart::sum': ['src/cart.js:Cart.sum'],
    sumall: ['src/a/m.js:sumAll'],
  };
  for (const [typed, meant] of Object.entries(meanings))
    expect(await targetsIn(sandbox, { scopes: [typed] }), typed).toEqual(meant);
  expect(await targetsIn(sandbox, { scopes: ['m.js'], folder: sandbox.path('src/b') })).toEqual(['src/b/m.js:parse']);

  const refusal = (typed) => expect(rankIn(sandbox, { scopes: [typed] })).rejects;
  await refusal('parse').toMatchObject({
    code: 'ambiguous_target',
    hint: expect.stringMatching(/a\/m\.js:parse\s+src\/b\/m\.js:parse$/),
  });
  await refusal('src/cart.js:parse').toMatchObject({ code: 'no_such_target' });
  await refusal('coverage_pct:gone.js:*').toMatchObject({ code: 'no_such_finding' });
});

it('narrows to the work on this branch, or since a base', async () => {
  const sandbox = oldRepository({ 'm.js': moduleOf({ a: 2, b: 2, c: 2, d: 2 }) });
  sandbox.git('checkout', '-qb', 'work');
  sandbox.commit({ 'm.js': moduleOf({ a: 3, b: 2, c: 2, d: 2 }) });
  sandbox.git('checkout', '-q', 'main');
  sandbox.commit({ 'm.js': moduleOf({ a: 2, b: 2, c: 2, d: 3 }) });
  sandbox.git('checkout', '-q', 'work');
  sandbox.write({ 'm.js': moduleOf({ a: 3, b: 3, c: 2, d: 2 }) });
  measure(sandbox, { 'm.js': [3, 9, 15, 21] });
  expect(await targetsIn(sandbox, { changed: true })).toEqual(['m.js:a', 'm.js:b']);
  expect(await targetsIn(sandbox, { base: 'main' })).toEqual(['m.js:a', 'm.js:b']);
  expect(await targetsIn(sandbox, { base: 'HEAD' })).toEqual(['m.js:b']);
  await expect(rankIn(sandbox, { base: 'nowhere' })).rejects.toMatchObject({ code: 'unknown_ref' });
});
