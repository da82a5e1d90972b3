import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

function errorOf(repo, ...flags) {
  return repo.json(['tests', '--yes', ...flags], { exit: 2 }).error;
}

test('a tracked file cannot choose the generator, not even through an include', () => {
  const repo = Sandbox.repository({ 'team.gitconfig': '[heal]\ngenerator = command\ngeneratorCommand = true\n' });
  repo.git('config', 'include.path', '../team.gitconfig');
  expect(errorOf(repo).code).toBe('untrusted_setting');
});

test("the user's own configuration can, and a wrong one is explained", () => {
  const repo = Sandbox.repository({ 'notes.txt': '' });
  repo.git('config', 'heal.generator', 'command');
  expect(errorOf(repo).code).toBe('no_generator_command');
  repo.git('config', 'heal.generatorCommand', 'true');
  expect(repo.json(['tests', '--yes'])).toMatchObject({ generator: 'command', status: 'nothing_to_do' });
  repo.git('config', 'heal.generator', 'oracle');
  expect(errorOf(repo)).toMatchObject({ code: 'unknown_generator', hint: expect.stringContaining('builtin') });
});

test.each([
  ['--shard', '3/2'],
  ['--until-branch-coverage', '101'],
])('%s %s is refused', (...flags) => {
  expect(errorOf(Sandbox.repository(), ...flags).code).toBe('usage');
});
