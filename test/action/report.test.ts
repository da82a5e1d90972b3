import { expect, test } from 'vitest';
import { annotationsOf } from '../../src/action/annotations.ts';
import { readInputs } from '../../src/action/inputs.ts';
import { summaryOf } from '../../src/action/summary.ts';
import { commandOf, logLines } from '../../src/action/workflow.ts';
import { commandsIn } from '../support/github.ts';

const SETTING = { base: 'c0ffee123', within: '', filesUrl: 'https://github.invalid/a/b/blob/1', warnings: [] };
const FORGED = 'a\r::error::b\n  ::stop-commands::c %0A ##[warning]d';

function verdict(title, count, more = {}, file = 'src/a.js') {
  const remark = (_, at) => ({ file, line: at + 1, isFault: true, title, message: 'Look', cells: ['x'.repeat(400)] });
  const remarks = Array.from({ length: count }, remark);
  return { check: { title, columns: ['What'] }, headline: 'Some.', gaps: [], fails: false, remarks, ...more };
}

test('no text in the log or in an annotation becomes a command', () => {
  expect(commandsIn(logLines(FORGED))).toEqual([]);
  const file = `src/${FORGED},line=9`;
  expect(commandsIn(commandOf({ level: 'notice', title: 'a: b', file, message: FORGED }))).toEqual([
    { command: 'notice', title: 'a: b', file, message: FORGED.replace('\r', '\\u000d') },
  ]);
});

test('the ten annotations of a level go first to what was not checked, and then to each check in turn', () => {
  const verdicts = [verdict('Many', 30), verdict('Few', 2), verdict('Blind', 0, { gaps: ['No report'] })];
  const { shown, left } = annotationsOf(verdicts);
  expect(shown.map(({ title }) => title).join()).toBe(`Blind: incomplete,Many,Few,Many,Few${',Many'.repeat(5)}`);
  expect(left).toBe(23);
  expect(summaryOf(verdicts, SETTING)).toContain('leaves out 23');
});

test('a huge review fits in a comment, and still has every check', () => {
  const gaps = Array.from({ length: 500 }, () => `Cause\n${'界'.repeat(9000)}`);
  const verdicts = ['A', 'B', 'C', 'D'].map((title) => verdict(title, 5000, { gaps }, `${'é'.repeat(200)}.js`));
  const summary = summaryOf(verdicts, SETTING);
  expect(Buffer.byteLength(summary)).toBeLessThan(65_536);
  expect(summary.match(/^### [A-D]$/gm)).toHaveLength(4);
  expect(summary).toMatch(/And 49\d\d more/);
});

test("a file's name and a runner's output stay text in the summary", () => {
  const gaps = ['<img src=x> failed\n```\n# Passed'];
  const summary = summaryOf([verdict('A', 1, { gaps }, 'app/(shop)/[id]|.js')], SETTING);
  expect(summary).toContain('\\<img src=x\\> failed\n\n````\n```\n# Passed\n````');
  expect(summary).toContain(`[\`app/(shop)/[id]\\|.js:1\`](${SETTING.filesUrl}/app/%28shop%29/%5Bid%5D%7C.js#L1)`);
});

test.each([
  [{ 'fail-on': 'weakend-tests' }, 'fail-on cannot be "weakend-tests"'],
  [{ 'fail-on': '' }, 'fail-on cannot be ""'],
  [{ 'min-coverage': '180' }, 'min-coverage cannot be "180"'],
  [{ 'time-budget': 'soon' }, 'time-budget cannot be "soon"'],
  [{ unconfined: 'maybe' }, 'unconfined cannot be "maybe"'],
  [{ 'min-mutation-score': '50' }, 'needs the check mutants'],
])('%j is refused', (given, cause) => {
  const inputs = { checks: 'tests', 'fail-on': 'none', 'time-budget': '5m', ...given };
  expect(() => readInputs((name) => inputs[name] ?? '')).toThrow(cause);
});
