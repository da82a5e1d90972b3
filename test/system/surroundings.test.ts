import { expect, test } from 'vitest';
import { HEAL, Sandbox } from '../support/sandbox.ts';

test.each([
  ['2.25.1', 'git_too_old'],
  ['2.9.5', 'git_too_old'],
  ['2.39.3 (Apple Git-146)', 'git_failed'],
])('when git %s refuses a flag, the error is %s', (version, code) => {
  const repo = Sandbox.repository({ 'a.js': '' });
  const script = `#!/bin/sh\ncase "$*" in *version) echo 'git version ${version}';; *) exit 129;; esac\n`;
  repo.write({ 'bin/git': script }, 0o755);
  expect(repo.json(['status'], { exit: 2, env: { PATH: repo.path('bin') } }).error.code).toBe(code);
});

test.each([
  [['status'], 2],
  [['hook', 'commit'], 0],
])('on an old Node, heal %j says so and exits %i', (args, exit) => {
  const repo = Sandbox.repository();
  repo.write({ 'old.cjs': "Object.defineProperty(process.versions, 'node', { value: '18.20.8' });" });
  const { status, stderr } = repo.run(process.execPath, ['--require', './old.cjs', HEAL, ...args]);
  expect([status, stderr]).toEqual([exit, expect.stringContaining('needs Node 20 or later')]);
});

test('a clone that has lost an object is called damaged', () => {
  const repo = Sandbox.repository({ 'a.js': '' });
  const tree = repo.git('rev-parse', 'HEAD^{tree}');
  repo.commit({ 'b.js': '' });
  repo.write({ [`.git/objects/${tree.slice(0, 2)}/${tree.slice(2)}`]: null });
  expect(repo.json(['status'], { exit: 2 }).error.hint).toContain('git fsck');
});
