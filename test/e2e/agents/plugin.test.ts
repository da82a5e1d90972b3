import { beforeEach, expect, test } from 'vitest';
import { needsClients, offline } from '../../support/agents.ts';
import { PROJECT_ROOT, Sandbox } from '../../support/sandbox.ts';

beforeEach(needsClients);

const OPENING = 'heal chooses the targets and judges the tests';

test('the repository is a plug-in that gives /heal:tests', () => {
  const { root } = Sandbox.repository();
  const validation = offline(root, ['claude', 'plugin', 'validate', '--strict', PROJECT_ROOT]);
  expect(validation.status, validation.stdout).toBe(0);
  const { requests } = offline(root, ['claude', '--print', '/heal:tests', '--plugin-dir', PROJECT_ROOT]);
  expect(requests.join()).toContain(OPENING);
});

test('both clients find the installed skills', () => {
  const repo = Sandbox.repository();
  repo.json(['skills', 'install']);
  expect(offline(repo.root, ['claude', '--print', '/heal-tests']).requests.join()).toContain(OPENING);
  expect(offline(repo.root, ['codex', 'exec', '--model', 'gpt-5.5', 'Hello']).requests.join()).toContain('heal-audit');
});
