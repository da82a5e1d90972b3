import { expect, it } from 'vitest';
import { edit, measuredRepository } from '../support/measured.ts';
import { Sandbox } from '../support/sandbox.ts';

function mends(sandbox) {
  const checks = sandbox.json(['doctor']).checks.filter(({ name, mend }) => mend !== null && name !== 'runner');
  return checks.map(({ name, status, mend }) => `${name} ${status}: ${mend}`);
}

it('names the command that mends each thing, and is content once they have run', () => {
  const sandbox = measuredRepository({ 'a.js': 0, 'b.js': 20, 'c.js': 40, 'd.js': 60, 'e.js': 80 });
  expect(mends(sandbox)).toEqual(['calibration note: heal calibrate', 'hook note: heal hook install']);
  sandbox.json(['init']);
  expect(mends(sandbox)).toEqual([]);
  // It has no tests, so `heal coverage` alone would fail.
  edit(sandbox, 'a.js');
  sandbox.write({ '.git/hooks/post-commit': null, '.gitignore': '.heal\n' });
  expect(mends(sandbox)).toEqual([
    'config note: git add --force .heal/thresholds.toml',
    'coverage note: heal tests, then: heal coverage',
    'hook problem: heal hook install',
  ]);
});

it('sees a shallow clone with no report', () => {
  const origin = measuredRepository({ 'a.js': 0 });
  edit(origin, 'a.js');
  const clone = new Sandbox();
  clone.git('clone', '--quiet', '--depth=1', `file://${origin.root}`, '.');
  expect(mends(clone).slice(0, 2)).toEqual([
    'history problem: git fetch --unshallow',
    'coverage problem: heal tests, then: heal coverage',
  ]);
});

it('still checks the hook when the settings are broken', () => {
  const { status, stdout } = Sandbox.repository({ 'heal.toml': 'git.since_day = 3' }).heal(['doctor']);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/^✗ config .*\n.*git\.since_days\?\n! hook [^]*1 problem to fix/),
  ]);
});

it('does not advise `heal coverage` alone where heal has no runner', () => {
  const repo = Sandbox.repository({ 'lib/cart.rb': 'def total\n  1\nend\n', 'spec/cart_spec.rb': 'total\n' });
  expect(mends(repo)).toContain('coverage problem: set [tests.custom_runner] in heal.toml, then: heal coverage');
});
