import { expect, it } from 'vitest';
import { WITH_BASE, changedRepository } from '../support/changes.ts';
import { edit, functionText, lcovText, moduleText } from '../support/measured.ts';
import { lcovRecord } from '../support/reports.ts';
import { Sandbox } from '../support/sandbox.ts';

const BUCKETS = ['resolved', 'regressed', 'improved', 'new_findings', 'unchanged', 'uncompared'];

function bucketsOf(document) {
  return Object.fromEntries(BUCKETS.flatMap((name) => document[name].map(({ finding_id }) => [finding_id, name])));
}

const failed = ({ checks }) => checks.filter(({ passed }) => !passed).map(({ check }) => check);

it('sorts coverage findings by what became of them, and sees a loss that leaves the severity ok', () => {
  const sandbox = changedRepository(
    {
      'fixed.js': 10,
      'better.js': 10,
      'same.js': 10,
      'worse.js': 45,
      'slipped.js': 95,
      'was-full.js': 100,
      'fine.js': 90,
    },
    {
      'fixed.js': 100,
      'better.js': 12,
      'same.js': 10,
      'worse.js': 20,
      'slipped.js': 93,
      'was-full.js': 0,
      'fine.js': 92,
    },
  );
  const document = sandbox.json(['diff', ...WITH_BASE, '--fail-on', 'new,regressed'], { exit: 1 });
  expect(bucketsOf(document)).toEqual({
    'coverage_pct:fixed.js:*': 'resolved',
    'coverage_pct:better.js:*': 'improved',
    'coverage_pct:same.js:*': 'unchanged',
    'coverage_pct:worse.js:*': 'regressed',
    'coverage_pct:slipped.js:*': 'regressed',
    'coverage_pct:was-full.js:*': 'new_findings',
  });
  expect(document.regressed.at(-1)).toMatchObject({ from_value: 95, to_value: 93, lost_lines: [94, 95] });
  expect(document.checks.map(({ detail }) => detail)).toEqual(['1 new finding', '3 regressions']);
});

it('follows a rename, reads the base from git, and leaves the tree alone', () => {
  const sandbox = changedRepository({ 'a.js': 10 });
  sandbox.commit({ 'b.js': functionText('old', 12) + functionText('eased', 30) + moduleText('b') });
  sandbox.git('mv', 'a.js', 'moved.js');
  sandbox.git('mv', 'b.js', 'c.js');
  sandbox.commit({
    'c.js': functionText('old', 22) + functionText('fresh', 16) + functionText('eased', 2) + moduleText('b'),
  });
  sandbox.write({ 'lcov.info': lcovText({ 'moved.js': 10 }) });
  const document = sandbox.json(['diff', 'HEAD~', ...WITH_BASE]);
  expect(bucketsOf(document)).toEqual({
    'coverage_pct:moved.js:*': 'unchanged',
    'ccn:c.js:old': 'regressed',
    'ccn:c.js:fresh': 'new_findings',
    'ccn:c.js:eased': 'resolved',
  });
  expect([document.left_measured_set, sandbox.git('status', '--porcelain')]).toEqual([[], '']);
});

it('never takes a smaller denominator for a gain', () => {
  const sandbox = changedRepository({ 'cut.js': 10, 'deleted.js': 10, 'hidden.js': 10 });
  sandbox.commit({ 'cut.js': moduleText('cut.js', 10), 'deleted.js': null });
  const hit = Array.from({ length: 10 }, (_, at) => `DA:${at + 1},1`);
  sandbox.write({ 'lcov.info': lcovRecord('cut.js', ...hit) });
  const document = sandbox.json(['diff', 'HEAD~', ...WITH_BASE, '--fail-on', 'regressed'], { exit: 1 });
  expect(bucketsOf(document)).toEqual({ 'coverage_pct:cut.js:*': 'unchanged' });
  expect(document.left_measured_set).toEqual([
    { file: 'cut.js', reason: 'shrunk', lines: 90 },
    { file: 'deleted.js', reason: 'deleted', lines: 100 },
    { file: 'hidden.js', reason: 'unmeasured', lines: 100 },
  ]);
});

it('calls nothing new only because the base is unmeasured, and lets an accepted finding pass', () => {
  const sandbox = changedRepository({ 'old.js': 10 });
  edit(sandbox, 'added.js');
  sandbox.write({ 'lcov.info': lcovText({ 'old.js': 10, 'added.js': 0 }) });
  const args = ['diff', 'HEAD~', '--fail-on', 'new'];
  expect(bucketsOf(sandbox.json(args, { exit: 1 }))).toEqual({
    'coverage_pct:added.js:*': 'new_findings',
    'coverage_pct:old.js:*': 'uncompared',
  });
  sandbox.json(['mark', 'accept', '--finding-id', 'coverage_pct:added.js:*', '--reason', 'a sketch']);
  expect(sandbox.json(args).new_findings).toMatchObject([{ accepted: true }]);
  expect(sandbox.json([...args, '--hide-accepted']).new_findings).toEqual([]);
});

it('lists new coupling, and fails no check on it', () => {
  const sandbox = changedRepository({ 'a.js': 100, 'b.js': 100 });
  for (const file of ['c.js', 'c.js', 'c.js', 'c.js']) edit(sandbox, file);
  for (let time = 0; time < 2; time++) edit(sandbox, 'a.js', 'b.js');
  expect(bucketsOf(sandbox.json(['diff', 'HEAD~', '--fail-on', 'new']))).toEqual({
    'change_coupling:a.js:b.js': 'new_findings',
  });
});

it('counts changed lines of each kind against --min-coverage, since the branch began', () => {
  const sandbox = changedRepository({ 'a.js': 10, 'stale.js': 10 });
  sandbox.git('switch', '--quiet', '--create', 'work');
  sandbox.commit({
    'a.js': `f();\n// why\ng();\nh();\n${sandbox.read('a.js')}`,
    'absent.js': 'f();\ng();\n',
    'a.test.js': 'f();\n',
  });
  sandbox.git('switch', '--quiet', 'main');
  edit(sandbox, 'on-main.js');
  sandbox.git('switch', '--quiet', 'work');
  sandbox.write({
    'lcov.info': lcovRecord('a.js', 'DA:1,1', 'DA:3,1', 'DA:4,0', 'DA:5,0') + lcovText({ 'stale.js': 1 }),
  });
  sandbox.json(['status']);
  sandbox.write({ 'stale.js': `${sandbox.read('stale.js')}f();\ng();\nh();\n`, 'untracked.js': 'f();\n' });
  expect(sandbox.json(['diff', '--min-coverage', '25'], { exit: 1 })).toMatchObject({
    checks: [{ detail: expect.stringContaining('2 of 8 changed lines covered, but stale.js changed after') }],
    changed_lines: { covered: 2, uncovered: 1, unmeasured: 2, stale: 3 },
    untracked_files: ['untracked.js'],
    paths: null,
  });
  const { status, stdout } = sandbox.heal(['diff', 'main', '--min-coverage', '25.1']);
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/2 of 8 changed lines covered \(25%\)[^]*a\.js +no test runs line 4/),
  ]);
});

it('passes no coverage check without a report, and refuses a base report that tells nothing', () => {
  const sandbox = changedRepository({ 'a.js': 10 });
  sandbox.write({ 'lcov.info': 'SF:a.js\nDA:1', foreign: lcovText({ 'other.js': 1 }) });
  const checks = ['--min-coverage', '0', '--fail-on', 'regressed'];
  expect(failed(sandbox.json(['diff', ...WITH_BASE, ...checks], { exit: 1 }))).toHaveLength(2);
  for (const file of ['missing', 'foreign']) {
    expect(sandbox.json(['diff', '--base-coverage', file], { exit: 2 }).error.code).toBe('bad_base_coverage');
  }
});

it('names the fetch that brings the base to a shallow clone', () => {
  const origin = changedRepository({ 'a.js': 10 });
  origin.git('switch', '--quiet', '--create', 'work');
  edit(origin, 'a.js');
  const clone = new Sandbox();
  clone.git('clone', '--quiet', '--depth=1', `file://${origin.root}`, '.');
  const [, fetch] = /`(.*)`/.exec(clone.json(['diff', 'origin/main'], { exit: 2 }).error.hint);
  expect(clone.run('sh', ['-c', fetch]).status).toBe(0);
  expect(clone.json(['diff', 'origin/main']).changed_lines.unmeasured).toBe(1);
});

it('passes no check that could not look at a changed source or at the base', () => {
  const sandbox = changedRepository({ 'a.js': 100 });
  sandbox.commit({ 'a.js': moduleText('other'), 'absent.js': 'f();\n' });
  sandbox.write({ 'lcov.info': lcovText({ 'a.js': 100 }) });
  const args = ['diff', 'HEAD~', '--min-coverage', '80', '--fail-on', 'new,regressed'];
  expect(sandbox.json(args, { exit: 1 }).checks).toMatchObject([
    { passed: false, detail: expect.stringContaining('no report has absent.js') },
    { passed: false, detail: expect.stringContaining('the base is unmeasured') },
    { passed: false, detail: expect.stringContaining('no report has absent.js') },
  ]);
  sandbox.write({ 'lcov.info': lcovText({ 'a.js': 100 }) + lcovRecord('absent.js', 'DA:1,1') });
  expect(failed(sandbox.json([...args, ...WITH_BASE]))).toEqual([]);
});

it('counts a changed statement once, also when it only lost a line', () => {
  const calls = (first, second) => `f(\n${first}\n);\ng(\n${second}\n);\n`;
  const sandbox = Sandbox.repository({ 'a.js': calls('1,\n2', '1,\n2') });
  sandbox.commit({ 'a.js': calls('3,\n4', '1,') });
  sandbox.write({ 'lcov.info': lcovRecord('a.js', 'DA:1,1', 'DA:5,0') });
  expect(sandbox.json(['diff', 'HEAD~', '--min-coverage', '51'], { exit: 1 }).changed_files).toMatchObject([
    { covered: 1, uncovered: 1, uncovered_lines: [7] },
  ]);
});

it('passes no --fail-on over a source that it cannot parse', () => {
  const sandbox = changedRepository({ 'a.js': 100 });
  sandbox.write({ 'a.js': `${'function f() {\n'.repeat(300)}${'}'.repeat(300)}\n` });
  expect(sandbox.json(['diff', '--fail-on', 'new'], { exit: 1 }).checks[0].detail).toContain('a.js was not parsed');
});
