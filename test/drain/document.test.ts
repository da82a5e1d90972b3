import { expect, test } from 'vitest';
import { NOT_TRIED, untried } from '../../src/drain/task.ts';
import { testsDocument } from '../../src/output/tests-build.ts';

const target = (symbol, more) => ({
  ...untried(
    { target: `a.js:${symbol}`, file: 'a.js', symbol, rank: 1, why: [], gaps: [{ kind: 'line', line: 2 }] },
    undefined,
  ),
  ...more,
});
const documentOf = (targets, events = [], request = {}) =>
  testsDocument({ ending: 'attempted', request, targets }, events);

test("a test that landed with another target's is counted for its own, and stand-ins come last", () => {
  const record = { name: 'b works', file: 'a.test.js', verdict: 'keep' };
  const files = ['a.test.js'];
  const { targets, asked, tiers, status } = documentOf([
    target('a', { standInFor: 'a.js:c', delivery: { files, tests: [{ record, lines: [7, 9] }] } }),
    target('b', { runs: 1, tests: [record], delivery: { files, tests: [] } }),
  ]);
  expect(targets).toMatchObject([
    { target: 'a.js:b', outcome: 'landed', tests: [{ name: 'b works', landed: true, line: 7 }] },
    { target: 'a.js:a', outcome: 'landed', tests: [] },
  ]);
  expect({ asked, tiers, status }).toEqual({
    asked: { targets: 1, got_a_test: 1 },
    tiers: { unit: 1 },
    status: 'done',
  });
});

test('an unsafe path fails a target only when its tests were about to land', () => {
  const stop = { reason: 'unsafe_path', detail: 'a.test.js is a link' };
  const { targets } = documentOf([target('a', { stop }), target('b', { delivery: { stop, files: [], tests: [] } })]);
  expect(targets.map(({ outcome }) => outcome)).toEqual(['skipped', 'failed']);
});

test('a target that was not tried shows that the time ran out', () => {
  const { time_budget } = documentOf([target('a', { stop: NOT_TRIED })], [], { timeBudget: 5 });
  expect(time_budget).toEqual({ seconds: 5, ran_out: true });
});

test("calls are added up, a note comes once, and a tool's last run counts", () => {
  const paid = (usd) => ({ type: 'paid', usage: { usd, input_tokens: 10, output_tokens: 1 } });
  const checked = (tool, ran) => ({ type: 'checked', check: { tool, kind: 'lint', folder: '', ran } });
  const note = { type: 'note', text: 'Slow.' };
  const calls = [paid(0.1), paid(0.2), paid(null), { type: 'paid', usage: null }];
  const runs = [checked('ruff', false), checked('flake8', true), checked('ruff', true)];
  const { cost, notes, checks } = documentOf([], [...calls, ...runs, note, note]);
  expect(cost).toEqual({ usd: 0.3, input_tokens: 30, output_tokens: 3, calls: 4, unreported_calls: 1 });
  expect(notes).toEqual(['Slow.']);
  expect(checks.map(({ tool, ran }) => `${tool} ${ran}`)).toEqual(['flake8 true', 'ruff true']);
});
