import { expect, test } from 'vitest';
import { reporterOfJob } from '../../src/drain/schedule/lanes.ts';
import { Sandbox } from '../support/sandbox.ts';

test('the details of jobs that run side by side stay with their own steps', () => {
  const heard = [];
  const reporter = { step() {}, detail: (text, step) => heard.push(`${step}: ${text}`) };
  const [first, second] = [reporterOfJob(reporter), reporterOfJob(reporter)];
  first.step('proving a');
  second.step('writing b');
  first.detail('mutant 3');
  expect(heard).toEqual(['proving a: mutant 3']);
});

test('a user hears that the built-in generator cannot write their language before the suite is measured', () => {
  const repo = Sandbox.repository({
    'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\n',
    'src/lib.rs': 'pub fn one() {}\n',
    'tests/shop.rs': '',
  });
  expect(repo.heal(['tests', '--dry-run']).stderr).toMatch(
    /can add no test here\. An agent can[^]*(Measuring|not on PATH)/,
  );
});
