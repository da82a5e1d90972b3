// Each real hook manager, with real commits.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { hook, nudgesOnCommit } from '../support/nudges.ts';
import { PROJECT_ROOT, Sandbox, temporaryFolder } from '../support/sandbox.ts';
import { needs } from '../support/tools.ts';

const TOOLS = process.env.HEAL_HOOK_MANAGERS ?? '/no-hook-managers';
const packageFile = (file) => path.join(TOOLS, 'node_modules', file);
const LEFTHOOK = packageFile(`lefthook-${process.platform}-${process.arch}/bin/lefthook`);
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const lefthookJob = (name) => `${name}:\n  commands:\n    mark:\n      run: touch mark\n`;
const preCommitJob = (stage) =>
  `repos:\n- repo: local\n  hooks:\n  - {id: mark, name: mark, entry: touch mark, language: system, always_run: true, pass_filenames: false, stages: [${stage}]}\n`;

const husky = ['node', path.join(PROJECT_ROOT, 'node_modules/husky/bin.js')];
const lefthook = [LEFTHOOK, 'install', '--force'];
const preCommit = [path.join(TOOLS, 'python/bin/pre-commit'), 'install', '-t', 'pre-commit'];
const simple = ['node', packageFile('simple-git-hooks/cli.js')];

/** The files with which each runs `touch mark` on a commit, and the command that writes its hooks. */
const SET_UPS = {
  'husky 9': [{ '.husky/post-commit': 'touch mark\n' }, husky],
  'husky 9 with no post-commit': [{ '.husky/pre-commit': 'touch mark\n' }, husky],
  'husky 8': [
    { '.husky/post-commit': '#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"\n\ntouch mark\n' },
    ['node', packageFile('husky8/lib/bin.js'), 'install'],
  ],
  lefthook: [{ 'lefthook.yml': lefthookJob('post-commit') }, lefthook],
  'lefthook with no post-commit': [{ 'lefthook.yml': lefthookJob('prepare-commit-msg') }, lefthook],
  'lefthook with local settings': [
    { 'lefthook.yml': 'colors: false\n', 'lefthook-local.yml': lefthookJob('post-commit') },
    lefthook,
  ],
  'lefthook in TOML': [{ 'lefthook.toml': '[post-commit.commands.mark]\nrun = "touch mark"\n' }, lefthook],
  'pre-commit': [{ '.pre-commit-config.yaml': preCommitJob('post-commit') }, [...preCommit, '-t', 'post-commit']],
  'pre-commit with no post-commit': [{ '.pre-commit-config.yaml': preCommitJob('pre-commit') }, preCommit],
  'simple-git-hooks': [{ 'package.json': json({ 'simple-git-hooks': { 'post-commit': 'touch mark' } }) }, simple],
  'simple-git-hooks with no post-commit': [
    { 'package.json': '{}\n', '.simple-git-hooks.cjs': "module.exports = {\n  'pre-commit': 'touch mark',\n};\n" },
    simple,
  ],
};

/** What a graphical git client has: the system's programs, and neither node nor heal. */
function barePath() {
  const folder = temporaryFolder();
  const programs = fs.readdirSync('/usr/bin').filter((name) => !/^(node|nodejs|heal)$/.test(name));
  for (const name of programs) fs.symlinkSync(`/usr/bin/${name}`, path.join(folder, name));
  const git = process.env.PATH.split(path.delimiter).find((one) => fs.existsSync(path.join(one, 'git')));
  if (!programs.includes('git')) fs.symlinkSync(path.join(git, 'git'), path.join(folder, 'git'));
  return folder;
}

describe.each(Object.entries(SET_UPS))('%s', (_, [files, [program, ...args]]) => {
  it('nudges once, keeps its own job, outlasts its reinstall, and is left as it was', (context) => {
    needs(context, 'test', '-e', program === 'node' ? args[0] : program);
    const sandbox = Sandbox.repository();
    const env = { LEFTHOOK_BIN: LEFTHOOK, HOME: temporaryFolder() };
    sandbox.write(files, 0o755);
    sandbox.commit({ ...files, '.gitignore': 'mark\n' });
    const writeHooks = () => expect(sandbox.run(program, args, { env }).status).toBe(0);
    const commit = (extra) => {
      fs.rmSync(sandbox.path('mark'), { force: true });
      return { nudges: nudgesOnCommit(sandbox, { env: { ...env, ...extra } }), ownJob: sandbox.exists('mark') };
    };
    writeHooks();
    hook(sandbox, ['install']);
    hook(sandbox, ['install']);
    expect(commit()).toEqual({ nudges: 1, ownJob: true });
    writeHooks();
    expect(commit({ PATH: barePath() })).toEqual({ nudges: 1, ownJob: true });
    expect(sandbox.json(['doctor']).checks.find(({ name }) => name === 'hook').status).toBe('ok');
    expect(sandbox.git('diff')).not.toContain(process.execPath);

    hook(sandbox, ['uninstall']);
    expect(commit()).toEqual({ nudges: 0, ownJob: true });
    expect(sandbox.git('status', '--porcelain')).toBe('');
  });
});
