import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import * as d from '../../support/drain.ts';
import { ANSWERS, threeTargets } from '../../support/three-targets.ts';

const HANG = "test('waits', () => new Promise((resolve) => setTimeout(resolve, 3_000_000)));";

test('what is proved lands, the generator at work is ended, and the rest is not tried', () => {
  const repo = threeTargets();
  const [first, second] = repo.json(['tests', '--dry-run']).targets.map(({ target }) => target.split(':')[1]);
  const answers = { ...ANSWERS, [second]: [{ ...ANSWERS[second][0], hang: true }] };
  const { document, calls } = d.drainWith(repo, answers, { flags: ['--time-budget', '1m'] });
  expect(document.targets.map(({ rank, outcome, reason }) => [rank, reason ?? outcome])).toEqual([
    [1, 'landed'],
    [2, 'not_finished_in_time'],
    [3, 'not_tried_in_time'],
  ]);
  expect(document).toMatchObject({ asked: { targets: 3, got_a_test: 1 }, time_budget: { seconds: 60, ran_out: true } });
  expect(calls.map(({ brief }) => brief.target.symbol)).toEqual([first, second]);
  // A zombie has ended, and only waits for init.
  expect(spawnSync('ps', ['-o', 'stat=', '-p', calls[1].pid], { encoding: 'utf8' }).stdout).toMatch(/^\s*(Z|$)/);
  repo.git('add', '--all');
  expect(repo.git('diff', '--cached').match(/^\+test\(.*/gm)).toEqual([
    `+test('${document.targets[0].tests[0].name}', () => {`,
  ]);
});

test('a suite that outlasts the budget is ended, and the targets of the last report are named', () => {
  const repo = d.shop();
  repo.heal(['coverage']);
  repo.write({ [d.NEW_FILE]: d.testFile([HANG]) });
  const { status, stdout } = repo.heal(['tests', '--yes', '--time-budget', '3']);
  expect(status).toBe(0);
  expect(stdout).toContain(
    '0 of 1 target asked for got a test\nThe time budget of 3 seconds ran out: 1 target not tried.',
  );
  expect(stdout).toContain('skipped src/shipping.js:postage · rank 1');
});

test('proved tests do not land without the last check', () => {
  const stall = `import fs from 'node:fs';\nif (fs.existsSync('${d.NEW_FILE}')) setTimeout(() => undefined, 3_000_000);\n`;
  const repo = d.shop({ 'test/stall.test.js': d.testFile([d.expecting('adds', '1 + 1', 2)], stall) });
  const { document, target } = d.drainWith(repo, [d.writing([d.ABROAD])], { flags: ['--time-budget', '20s'] });
  expect(target.reason).toBe('not_finished_in_time');
  expect(document.time_budget.ran_out).toBe(true);
  expect(d.changesIn(repo)).toBe('');
});

test('a budget that is enough changes nothing', () => {
  const { document } = d.drainWith(threeTargets(), ANSWERS, { flags: ['--time-budget', '1h30m'] });
  expect(document).toMatchObject({ asked: { got_a_test: 3 }, time_budget: { seconds: 5400, ran_out: false } });
});
