import { expect } from 'vitest';

/** Makes a real commit, and gives all that it printed. */
export function commitOutput(sandbox, options) {
  const { status, stdout, stderr } = sandbox.run('git', ['commit', '--quiet', '--allow-empty', '-m', 'Next'], options);
  expect(status, stderr).toBe(0);
  return stdout + stderr;
}

export function nudgesOnCommit(sandbox, options) {
  return commitOutput(sandbox, options).match(/heal: recorded/g)?.length ?? 0;
}

export function hook(sandbox, args, options) {
  const { status, stdout, stderr } = sandbox.heal(['hook', ...args], options);
  expect(status, stderr).toBe(0);
  return stdout;
}
