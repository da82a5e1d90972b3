import fs from 'node:fs';
import { expect, it, vi } from 'vitest';
import { commitOutput, hook, nudgesOnCommit } from '../support/nudges.ts';
import { Sandbox } from '../support/sandbox.ts';

const started = () => Sandbox.repository({ 'a.js': 'f();\n', '.gitignore': 'mark\nruns\n' });

it.each([
  ['a shell script that exits', '#!/bin/sh\ntouch mark\nexit 0\n'],
  ['a script with no shebang', 'touch mark'],
  ['a script in another language', "#!/usr/bin/env node\nrequire('fs').writeFileSync('mark', '');\n"],
  [
    'a dispatcher',
    "#!/usr/bin/env node\nif (/post-commit$/.test(process.argv[1])) require('fs').writeFileSync('mark', '');\n",
  ],
])('nudges once beside %s, and gives it back to the byte', (_, script) => {
  const sandbox = started();
  sandbox.write({ '.git/hooks/post-commit': script }, 0o755);
  const before = fs.readdirSync(sandbox.path('.git/hooks'));
  hook(sandbox, ['install']);
  expect(hook(sandbox, ['install'])).toBe('The nudge is already installed.\n');
  expect([nudgesOnCommit(sandbox), sandbox.exists('mark')]).toEqual([1, true]);
  hook(sandbox, ['uninstall']);
  expect(sandbox.read('.git/hooks/post-commit')).toBe(script);
  expect(fs.readdirSync(sandbox.path('.git/hooks'))).toEqual(before);
});

it('does not wake a hook that the user turned off', () => {
  const sandbox = started();
  sandbox.write({ '.git/hooks/post-commit': '#!/bin/sh\ntouch mark\n' }, 0o644);
  hook(sandbox, ['install']);
  expect([nudgesOnCommit(sandbox), sandbox.exists('mark')]).toEqual([1, false]);
});

it('nudges in a linked worktree, and not during a rebase', () => {
  const sandbox = started();
  sandbox.commit({ 'a.js': 'g();\n' });
  hook(sandbox, ['install']);
  const linked = new Sandbox();
  sandbox.git('worktree', 'add', '--quiet', linked.root);
  expect(nudgesOnCommit(linked)).toBe(1);
  expect(linked.run('git', ['rebase', '--quiet', '--force-rebase', 'HEAD~2'])).toMatchObject({ status: 0, stderr: '' });
});

it('edits a global hooks folder only when told to, and acts only where it was installed', () => {
  const [home, ours, other] = [new Sandbox(), started(), started()];
  home.write({ gitconfig: `[core]\nhooksPath = ${home.path('hooks')}\n` });
  const options = { env: { GIT_CONFIG_GLOBAL: home.path('gitconfig') } };
  expect(ours.heal(['hook', 'install'], options)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/--global-folder/),
  });
  expect(home.exists('hooks')).toBe(false);
  hook(ours, ['install', '--global-folder'], options);
  expect([nudgesOnCommit(ours, options), commitOutput(other, options)]).toEqual([1, '']);
  hook(other, ['install'], options);
  hook(ours, ['uninstall'], options);
  expect([nudgesOnCommit(ours, options), nudgesOnCommit(other, options)]).toEqual([0, 1]);
  hook(other, ['uninstall'], options);
  expect(fs.readdirSync(home.path('hooks'))).toEqual([]);
});

it('can be removed while heal.toml is broken', () => {
  const sandbox = started();
  hook(sandbox, ['install']);
  sandbox.write({ 'heal.toml': '[[[' });
  expect(commitOutput(sandbox)).toMatch(/^heal: heal\.toml:1.*\n$/);
  hook(sandbox, ['uninstall']);
  expect(commitOutput(sandbox)).toBe('');
});

it('runs a refresh only as approved, one at a time, and without keeping the commit waiting', async () => {
  const sandbox = started();
  const configure = (command) =>
    sandbox.write({ 'heal.toml': `features.test.coverage.post_commit_refresh = '${command}'` });
  const command = 'echo start >> runs; until [ -e mark ]; do sleep 0.05; done; echo end >> runs; exit 3';
  configure(command);
  sandbox.json(['init', '--yes']);
  commitOutput(sandbox);
  hook(sandbox, ['install', '--approve-refresh']);
  configure('echo changed >> runs');
  commitOutput(sandbox);
  expect(sandbox.exists('.git/heal/state/refresh-request.json')).toBe(false);

  configure(command);
  commitOutput(sandbox);
  await vi.waitUntil(() => sandbox.exists('runs'), { timeout: 30_000 });
  commitOutput(sandbox);
  commitOutput(sandbox);
  sandbox.write({ mark: '' });
  const isOver = () => sandbox.read('runs').length >= 20 && !sandbox.exists('.git/heal/state/refresh.lock');
  await vi.waitUntil(isOver, { timeout: 30_000 });
  expect(sandbox.read('runs')).toBe('start\nend\nstart\nend\n');
  expect(sandbox.json(['doctor']).checks).toContainEqual(
    expect.objectContaining({ name: 'refresh', status: 'problem', detail: expect.stringMatching(/ended with 3/) }),
  );
});

const PREAMBLE = '#!/bin/sh\n. "$(dirname "$0")/_/husky.sh"';

it.each([
  ['husky 7, not executable', '.husky', `${PREAMBLE}\n\ngit status\n`, 0o644, 2],
  [
    'husky 7 in a package, with CRLF',
    'web/.husky',
    `${PREAMBLE}\n# husky\ngit status\n`.replaceAll('\n', '\r\n'),
    0o755,
    2,
  ],
  ['husky 8 with no job and no last line end', '.husky', PREAMBLE, 0o755, 2],
  ['husky 9 under the hooks path of husky 8', '.husky', 'git status', 0o644, 0],
])('adds one line to a tracked hook of %s, and changes nothing else', (_, folder, script, mode, line) => {
  const file = `${folder}/post-commit`;
  const sandbox = started();
  sandbox.write({ [file]: script }, mode);
  sandbox.commit({ [file]: script });
  sandbox.git('config', 'core.hooksPath', folder);
  expect(hook(sandbox, ['install']).includes(`\`chmod +x ${file}\``)).toBe(mode === 0o644);
  hook(sandbox, ['install']);
  expect(sandbox.read(file).split('\n')).toEqual(
    script.split('\n').toSpliced(line, 0, expect.stringMatching(/^heal_git/)),
  );
  expect([sandbox.git('status', '--porcelain', '--ignored'), sandbox.git('diff', '--summary')]).toEqual([
    ` M ${file}`,
    '',
  ]);
  hook(sandbox, ['uninstall']);
  expect(sandbox.git('status', '--porcelain', '--ignored')).toBe('');
});
