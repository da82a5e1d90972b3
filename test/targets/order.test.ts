import { expect, it } from 'vitest';
import { measure, moduleOf, oldRepository, rankIn, targetsIn } from '../support/functions.ts';
import { randomSource } from '../support/random.ts';

it('puts a higher score before a queued file', async () => {
  const sandbox = oldRepository({
    'bare.js': 'export function f() {\n  go();\n  go();\n}\n',
    'pay.js': moduleOf({ refund: 2, b: 2, c: 2 }),
  });
  sandbox.commit({ 'pay.js': moduleOf({ refund: 3, b: 2, c: 2 }) });
  measure(sandbox, { 'bare.js': [1, 2, 3, 4], 'pay.js': [2, 3, 5] });
  expect((await rankIn(sandbox)).targets).toMatchObject([
    { target: 'pay.js:refund', rank: 1 },
    { target: 'bare.js:f', rank: 2 },
  ]);
});

it('leaves room on the first screen for other files, and keeps the scores in order', async () => {
  const hot = (factor) => moduleOf(Object.fromEntries([...'abcdefghijkl'].map((name) => [`refund_${name}`, factor])));
  const sandbox = oldRepository({
    'hot/m.js': hot(2),
    'cold/a.js': moduleOf({ a: 2 }),
    'cold/b.js': moduleOf({ b: 2 }),
  });
  sandbox.commit({ 'hot/m.js': hot(3) }, 'fix: factors');
  measure(sandbox, { 'hot/m.js': Array.from({ length: 72 }, (_, at) => at + 1), 'cold/a.js': [3], 'cold/b.js': [3] });
  const { targets } = await rankIn(sandbox);
  expect(targets.map(({ file }) => file).slice(3, 7)).toEqual(['hot/m.js', 'cold/a.js', 'cold/b.js', 'hot/m.js']);
  const scores = targets.map(({ score }) => score);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  expect(await targetsIn(sandbox, { scopes: ['hot'] })).toHaveLength(12);
});

it('gives the start of the whole list for any top, without looking into every file', async () => {
  const { below, pick } = randomSource(1);
  const STATEMENTS = ['go(n);', 'a(b(c(n)));', 'if (n > 1) throw new Error();', 'n = n ? 1 : 2;', 'log(n);'];
  const body = () =>
    Array.from({ length: 1 + below(4) ** 2 }, () => `  ${below(40) ? pick(STATEMENTS) : 'check(password);'}\n`).join(
      '',
    );
  const source = () =>
    Array.from({ length: 1 + below(6) }, (_, at) => `export function f${at}(n) {\n${body()}}\n`).join('');
  const paths = Array.from({ length: 90 }, (_, at) => `src/d${at % 7}/m${at}.js`);
  const sandbox = oldRepository(Object.fromEntries(paths.map((path) => [path, source()])));
  for (let commit = 0; commit < 12; commit++) sandbox.commit({ [paths[below(5) * below(15)]]: source() });
  const missed = (percent) => Array.from({ length: 80 }, (_, at) => at + 1).filter(() => below(100) < percent);
  measure(sandbox, Object.fromEntries(paths.map((path) => [path, missed(below(11) ** 2)])));
  const all = await rankIn(sandbox);
  for (const top of [1, 3, 5, 10, 11, 30]) {
    const { targets, whole } = await rankIn(sandbox, { top });
    expect(targets).toEqual(all.targets.slice(0, top));
    if (top <= 10) expect(whole).toBe(false);
  }
  expect(await rankIn(sandbox, { top: 3, countUpTo: 90 })).toMatchObject({ whole: true, total: all.total });
});
