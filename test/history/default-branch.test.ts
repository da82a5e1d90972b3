import { expect, it, onTestFinished, vi } from 'vitest';
import { startOfWork } from '../../src/history/functions/since.ts';
import { Sandbox } from '../support/sandbox.ts';

function branchedFrom(trunk) {
  const repo = Sandbox.repository({ 'a.js': 'f();\n' });
  repo.git('branch', '--move', trunk);
  const start = repo.git('rev-parse', 'HEAD');
  repo.git('switch', '--quiet', '--create', 'work');
  repo.commit({ 'a.js': 'g();\n' });
  return { repo, start };
}

it.each([
  ['develop', () => {}],
  ['live', (repo) => repo.git('config', 'init.defaultBranch', 'live')],
  ['live', (repo) => repo.git('branch', '--set-upstream-to', 'live')],
  ['live', (repo) => repo.git('update-ref', 'refs/remotes/upstream/HEAD', 'live')],
  ['live', () => vi.stubEnv('GITHUB_BASE_REF', 'live')],
])('finds a default branch called %s (%#)', async (trunk, hint) => {
  onTestFinished(() => vi.unstubAllEnvs());
  const { repo, start } = branchedFrom(trunk);
  hint(repo);
  expect(await startOfWork(repo.root, undefined)).toBe(start);
});

it('says that it found none, unless there is only one branch', async () => {
  const { repo } = branchedFrom('live');
  await expect(startOfWork(repo.root, undefined)).rejects.toMatchObject({ code: 'no_default_branch' });
  repo.git('branch', '--delete', 'live');
  expect(await startOfWork(repo.root, undefined)).toBe(repo.git('rev-parse', 'HEAD'));
});

it('passes no check in a shallow clone that has only HEAD', () => {
  const clone = new Sandbox();
  clone.git('clone', '--quiet', '--depth=1', `file://${branchedFrom('main').repo.root}`, '.');
  expect(clone.json(['diff', '--fail-on', 'new'], { exit: 1 }).checks[0].detail).toContain('--unshallow');
});
