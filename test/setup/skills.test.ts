import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { commandsIn, faultsOfCommandsIn } from '../support/command-lines.ts';
import { PROJECT_ROOT, Sandbox } from '../support/sandbox.ts';

const project = new Sandbox(PROJECT_ROOT);
const NAMES = fs.readdirSync(project.path('skills'));
const TESTS = '.claude/skills/heal-tests/SKILL.md';
const AUDIT = '.agents/skills/heal-audit/SKILL.md';

const statesOf = ({ skills }) => Object.fromEntries(skills.map(({ path, state }) => [path, state]));
const headOf = (text) => parse(text.split('---\n')[1]);

describe('heal skills', () => {
  test('installs, updates an old copy, and keeps an edited one through both commands', () => {
    const repo = Sandbox.repository({ 'a.js': '' });
    expect(repo.json(['skills', 'install']).skills.map(({ state }) => state)).toEqual(Array(6).fill('installed'));
    expect(headOf(repo.read(TESTS)).name).toBe('heal-tests');

    const fresh = repo.read(AUDIT);
    const checksum = createHash('sha256').update('Old.\n').digest('hex').slice(0, 12);
    const old = `Old.\n\n${fresh
      .split('\n')
      .at(-2)
      .replace(/\w+ -->/, `${checksum} -->`)}\n`;
    const edited = repo.read(TESTS).replace('# Add', '# Ours: add');
    repo.write({ [AUDIT]: old.replaceAll('\n', '\r\n'), [TESTS]: edited });
    expect(statesOf(repo.json(['skills', 'install']))).toMatchObject({ [AUDIT]: 'updated', [TESTS]: 'edited' });
    expect(repo.read(AUDIT)).toBe(fresh);

    expect(statesOf(repo.json(['skills', 'uninstall']))).toMatchObject({ [AUDIT]: 'removed', [TESTS]: 'edited' });
    expect(repo.git('status', '--porcelain', '-uall')).toBe(`?? ${TESTS}`);
    expect([repo.read(TESTS), repo.exists('.agents')]).toEqual([edited, false]);
    expect(repo.heal(['skills', 'uninstall']).stdout).toMatch(/^\S+heal-tests\S+ +kept, because it was edited.*\n$/);
  });

  test('follows no link out of the repository', () => {
    const [repo, elsewhere] = [Sandbox.repository(), new Sandbox()];
    fs.symlinkSync(elsewhere.root, repo.path('.claude'));
    expect(statesOf(repo.json(['skills', 'install']))).toMatchObject({ [TESTS]: 'outside', [AUDIT]: 'installed' });
    expect(fs.readdirSync(elsewhere.root)).toEqual([]);
  });
});

describe.each(NAMES)('the skill %s', (name) => {
  const text = project.read(`skills/${name}/SKILL.md`);
  const spans = [...text.matchAll(/`([^`]+)`/g)].map(([, span]) => span);
  const commands = commandsIn(text).map(([command]) => command);

  test('has the head that agents ask for', () => {
    expect(headOf(text)).toEqual({ name, description: expect.stringMatching(/^.{40,1024}$/) });
  });

  test('names only commands, flags and choices that exist', () => {
    expect(commands).not.toEqual([]);
    // A flag that stands alone belongs to the command that the skill is about.
    expect(faultsOfCommandsIn(text.replaceAll('`--', `\`heal ${name} --`))).toEqual([]);
  });

  test('names only fields and settings that exist', () => {
    const files = ['error', ...commands]
      .map((each) => `docs/schemas/${each}.json`)
      .filter((file) => project.exists(file));
    const schemas = files.map((file) => project.read(file)).join();
    for (const span of spans.filter((each) => /^[a-z_]+(\.[a-z_]+)*$/.test(each) && !each.startsWith('heal'))) {
      const word = span.split('.').at(-1);
      if (span.startsWith('tests.'))
        expect(project.read('heal.toml.example')).toMatch(new RegExp(`\\b${word}( =|\\])`));
      else expect(schemas.includes(`"${word}"`), span).toBe(true);
    }
  });
});

test('the plug-in has the version of the package', () => {
  const versionIn = (file) => JSON.parse(project.read(file)).version;
  expect(versionIn('.claude-plugin/plugin.json')).toBe(versionIn('package.json'));
});
