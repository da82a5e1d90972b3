import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutToSize } from '../../src/mcp/cut.ts';

const hint = 'Ask for less.';
const sizeOf = (value) => JSON.stringify(value).length;
const range = (length, entry = (at) => at) => Array.from({ length }, (_, at) => entry(at));

test('a document that fits is left as it is', () => {
  const document = { version: 1, lines: range(500), text: 'x'.repeat(5000) };
  expect(cutToSize(document, { hint })).toBe(document);
});

test('a long list is cut, a short one beside it is not, and the urgent entries stay', () => {
  const mutants = range(1000, (id) => ({ id, status: id % 250 === 249 ? 'survived' : 'killed' }));
  const isUrgent = ({ status }) => status === 'survived';
  const cut = cutToSize({ score: 99, mutants, notes: ['a', 'b'] }, { hint, isUrgent }, 2000);
  expect(cut.mutants.slice(0, 6).map(({ id }) => id)).toEqual([249, 499, 749, 999, 0, 1]);
  expect(cut).toMatchObject({
    score: 99,
    notes: ['a', 'b'],
    cut: { hint, shortened: [{ path: 'mutants', kept: cut.mutants.length, total: 1000 }] },
  });
  expect(sizeOf(cut)).toBeGreaterThan(1950);
});

test('a list that says little is cut first', () => {
  const document = { targets: [{ lines: range(200) }], set_aside: range(1000) };
  expect(cutToSize(document, { hint, minor: /^set_aside$/ }, 2000)).toEqual({
    targets: document.targets,
    set_aside: [0, 1, 2],
    cut: { hint, shortened: [{ path: 'set_aside', kept: 3, total: 1000 }] },
  });
});

test('what lies within entries is cut before the entries are', () => {
  const targets = range(3, (rank) => ({ rank, lines: range(2000), why: `${'x'.repeat(1999)}😀 and more` }));
  const cut = cutToSize({ targets }, { hint }, 10_000);
  expect(cut.targets).toEqual(range(3, (rank) => ({ rank, lines: range(40), why: `${'x'.repeat(1999)}…` })));
  expect(cut.cut.shortened).toEqual([
    { path: 'targets[].lines', kept: 120, total: 6000 },
    { path: 'targets[].why', kept: 5997, total: 6030 },
  ]);
});

test('any document fits, keeps the start of each list, and says how much that is', () => {
  const text = fc.nat(3000).map((length) => 'x'.repeat(length));
  const entry = fc.record({ text, lines: fc.nat(300).map((length) => range(length)) });
  const list = fc.array(entry, { maxLength: 60, size: 'max' }).map((all) => all.map((each, id) => ({ id, ...each })));
  const property = fc.property(
    fc.record({ a: list, b: list, c: list }),
    fc.integer({ min: 2000, max: 30_000 }),
    (document, most) => {
      const { cut, ...rest } = cutToSize(document, { hint }, most);
      expect(sizeOf({ ...rest, cut })).toBeLessThanOrEqual(most);
      for (const [path, kept] of Object.entries(rest)) {
        const total = document[path].length;
        expect(kept.map(({ id }) => id)).toEqual(range(kept.length));
        const told = cut?.shortened.find((each) => each.path === path);
        expect(told).toEqual(kept.length < total ? { path, kept: kept.length, total } : undefined);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 30 });
});
