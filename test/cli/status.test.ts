import { expect, it } from 'vitest';
import { edit, functionText, lcovText, measuredRepository } from '../support/measured.ts';
import { Sandbox } from '../support/sandbox.ts';

function shop() {
  const sandbox = measuredRepository({ 'src/cart.js': 0, 'src/tax.js': 45, 'lib/log.js': 90 });
  sandbox.commit({ 'lib/parse.js': functionText('parse', 16) });
  return sandbox;
}

it('lists the queue with its reasons, and what the numbers leave out', () => {
  const { stdout, stderr } = shop().heal(['status']);
  expect(stderr).toBe('');
  expect(stdout).toContain('2 commits in the 90 days to 1 January 2023 · 45% of 300 lines covered (lcov.info)');
  expect(stdout).toContain(
    [
      'Tests  1 must · 1 advisory',
      '  must      critical  src/cart.js  0% covered: no test runs 100 of 100 lines · changed once',
      '  advisory  medium    src/tax.js   45% covered: no test runs 55 of 100 lines · changed once',
      '',
      'Code  1 advisory',
      '  advisory  high  lib/parse.js:1  parse has complexity 16',
      '',
      '! Unmeasured: no report covers lib/parse.js.',
    ].join('\n'),
  );
});

it('filters the document, but never cuts it short', () => {
  const sandbox = shop();
  const ids = (...flags) =>
    sandbox.json(['status', '--top', '1', ...flags], { cwd: 'lib' }).findings.map(({ id }) => id);
  expect(ids('--severity', 'HIGH')).toEqual(['coverage_pct:src/cart.js:*', 'ccn:lib/parse.js:parse']);
  expect(ids('--path', '.', '--feature', 'test')).toEqual(['coverage_pct:lib/log.js:*', 'test_hotspot:lib/log.js:*']);
});

it('exits 1 only when a finding reaches --fail-on', () => {
  const sandbox = shop();
  const exit = (...flags) => sandbox.heal(['status', '--fail-on', ...flags]).status;
  expect([exit('should'), exit('critical', '--path', 'lib'), exit('high', '--path', 'lib')]).toEqual([1, 0, 1]);
});

it('says aloud when a report is missing, cut off or about other files', () => {
  const sandbox = Sandbox.repository();
  edit(sandbox, 'a.js');
  const say = () => sandbox.heal(['status']).stdout;
  expect(say()).toContain('No coverage report');
  sandbox.write({ 'lcov.info': 'SF:a.js\nDA:1,0\nDA:' });
  expect(say()).toContain('lcov.info is not used');
  sandbox.write({ 'lcov.info': lcovText({ 'x.js': 1, 'y.js': 1, 'a.js': 1 }) });
  expect(say()).toContain('Most paths in lcov.info match no tracked file (x.js)');
});

it('keeps escape codes in a file name off the terminal', () => {
  expect(measuredRepository({ 'a\u001b[31m.js': 0 }).heal(['status']).stdout).toContain('a\\u001b[31m.js');
});

it('writes nothing in the working tree, and tells whether that is clean', () => {
  const sandbox = shop();
  expect(sandbox.json(['status']).worktree_clean).toBe(true);
  sandbox.write({ 'notes.txt': '' });
  expect(sandbox.json(['status']).worktree_clean).toBe(false);
  expect(sandbox.git('status', '--porcelain', '--ignored')).toBe('?? notes.txt\n!! lcov.info');
});

it.each([
  [['--metric', 'speed'], 'usage'],
  [['--path', 'nowhere'], 'no_such_path'],
  [['--workspace', '.git'], 'unknown_workspace'],
  [['--project', '/'], 'not_a_repository'],
])('refuses %j with a code', (flags, code) => {
  expect(Sandbox.repository().json(['status', ...flags], { exit: 2 }).error.code).toBe(code);
});

it('colours no pipe, not even in CI', () => {
  const { stdout } = measuredRepository({ 'a.js': 0 }).heal(['status'], { env: { CI: 'true', NO_COLOR: '' } });
  expect(stdout).toContain('must  critical  a.js');
  expect(stdout).not.toContain('\u001b');
});
