import { expect, test } from 'vitest';
import { workThrough } from '../../src/drain/schedule/lanes.ts';
import { NOTHING } from '../../src/drain/proposals/proposal.ts';
import { beyondPatience, isWorthALook, patienceWith, wasCutShort } from '../../src/drain/choose/patience.ts';

const isPassedOver = ({ local = true, named = false, gaps = [{ kind: 'branch', line: 4 }], suiteMs = 60_000 }) =>
  beyondPatience({ gaps }, suiteMs, patienceWith({ local }, named)) !== undefined;

test('beside a slow suite, a target whose lines all run gives its place to the next', () => {
  expect(isPassedOver({})).toBe(true);
});

test.for([{ suiteMs: 30_000 }, { gaps: [{ kind: 'line', line: 4 }] }, { named: true }, { local: false }])(
  'it is tried with %j',
  (change) => {
    expect(isPassedOver(change)).toBe(false);
  },
);

test.for([
  [60_000, 4],
  [10_000, 1],
])('with a suite of %i ms, %i targets are tried while all their tests are refused', async ([suiteMs, count]) => {
  const refused = () => ({ target: { file: 'a.js' }, tests: [{ reason: 'suite_not_asked' }] });
  let attempts = 0;
  const work = {
    context: { request: { jobs: 1 }, generator: { local: true } },
    attempt: async () => (attempts++, NOTHING),
    wasCutShort: ({ tests }) => wasCutShort(tests, suiteMs, patienceWith({ local: true }, false)),
    replace: async (_, vacated) => vacated.map(refused),
  };
  await workThrough(work, [refused()], NOTHING);
  expect(attempts).toBe(count);
});

test("a slow suite is not run against a named function's mutants while several of its lines never run", () => {
  expect([isWorthALook(15, 110_000), isWorthALook(1, 110_000), isWorthALook(15, 5000)]).toEqual([false, true, true]);
});
