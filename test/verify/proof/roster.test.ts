import { expect, test } from 'vitest';
import { harmsOf } from '../../../src/drain/check/harms.ts';
import { Roster } from '../../../src/verify/proof/roster.ts';

const row = (name, line, more) => ({ file: 'a.test.js', name, line, suite: [], status: 'passed', ...more });

test.each([
  ['lines', 'masks %s', (id) => [row(`masks ${id}`, 2), row('masks nothing', 9)], undefined],
  ['no lines', 'masks ${id} well', (id) => [row(`masks ${id} well`), row(`hides ${id}`)], undefined],
  ["pytest's ids", 'test_mask', (id) => [row(`test_mask[${id}]`, 2), row('test_other', 9)], ['test_mask']],
  ['subtests', 'TestMask', (id) => [row(id, 2, { suite: ['TestMask'] }), row('TestOther', 9)], ['TestMask']],
])('a row with a new name in every run is found again, given %s', async (_, name, rowsOf, names) => {
  const candidate = { file: 'a.test.js', name, lines: [2, 4] };
  const roster = new Roster([candidate], rowsOf('f00'), []);
  const [own, other] = rowsOf('b4r');
  const isAsked = (wanted, each) =>
    [each.name.replace(/\[.*/, ''), ...each.suite].some((part) => wanted.includes(part));
  const run = await roster.runApart([candidate], async (selection) => ({
    tests: [own, other].filter((each) => !selection.names || isAsked(selection.names, each)),
  }));
  expect(roster.split(run.tests).get(candidate)).toEqual([own]);
  expect([roster.isExisting(own), roster.isExisting(other)]).toEqual([false, true]);
  expect(roster.select([candidate]).names).toEqual(names);
});

test('in the whole suite, such a row is a harm only when it newly fails', () => {
  const failed = { status: 'failed', failure: { message: 'no' } };
  const runOf = (...tests) => ({ tests, loadErrors: [], altered: [], coverage: new Map() });
  expect(harmsOf(runOf(row('a1', 2)), runOf(row('b2', 2)), [])).toEqual([]);
  expect(harmsOf(runOf(row('a1', 2, failed)), runOf(row('b2', 2, failed)), [])).toEqual([]);
  expect(harmsOf(runOf(row('a1', 2)), runOf(row('b2', 2, failed)), [])).toMatchObject([{ reason: 'breaks_suite' }]);
});
