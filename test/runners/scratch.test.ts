import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openProject } from '../../src/config/project.ts';
import { openConfinement } from '../../src/runners/confinement/confinement.ts';
import { createScratch } from '../../src/runners/scratch/scratch.ts';
import { manifest, runFor } from '../support/runners.ts';
import { HEAL, Sandbox, temporaryFolder } from '../support/sandbox.ts';

async function copyOf(repo, request) {
  const project = openProject(repo.root);
  const scratch = await createScratch(project, await openConfinement(project, request));
  onTestFinished(scratch.remove);
  return Object.assign(new Sandbox(scratch.root), { scratch });
}

function link(repo, from, to) {
  fs.mkdirSync(path.dirname(repo.path(from)), { recursive: true });
  fs.symlinkSync(to, repo.path(from));
}

const OWN_FILES = ['new/file.js', 'dist/a.js', 'node_modules/a/a.js', 'seeds/seed.sql', '.env.example'];
const PRIVATE_FILES = ['.env', 'prod.env', 'key.pem', 'dist/.env', 'dist/key.pem', 'data/customers.csv', 'photos/600'];

test.each([false, true])(
  'tests get all of the working tree, and a generator no secret (unconfined: %s)',
  async (unconfined) => {
    const repo = Sandbox.repository({
      '.gitignore': '.env\n*.pem\ndist\nnode_modules\ndata\nseeds\nphotos\n',
      'heal.toml': '[tests]\ncopy = ["seeds/seed.sql"]\n',
      'edited.js': 'old',
      'deleted.js': '',
    });
    const photos = Array.from({ length: 600 }, (_, at) => `photos/${at}`);
    const all = [...OWN_FILES, ...PRIVATE_FILES];
    repo.write({
      'edited.js': 'new',
      'deleted.js': null,
      ...Object.fromEntries([...all, ...photos].map((file) => [file, 'x'])),
    });
    const copy = await copyOf(repo, { unconfined });
    const { scratch } = copy;
    const seenBy = async (purpose, cwd) =>
      (await scratch.sandbox.run(purpose, 'ls', [...all, 'deleted.js'], { cwd })).stdout.trim().split('\n').sort();
    expect(await scratch.withoutSecrets(() => seenBy('generator', scratch.root))).toEqual(OWN_FILES.toSorted());
    expect(await seenBy('test', scratch.sandbox.mount)).toEqual(all.toSorted());
    expect(copy.read('edited.js')).toBe('new');
    expect(copy.git('status', '--porcelain', '--untracked-files=no')).toBe(' D deleted.js\n M edited.js');
  },
);

test('nothing that is written in the copy reaches the original, through a link or through git', async () => {
  const outside = new Sandbox();
  outside.write({ 'a/index.js': 'mine' });
  const repo = Sandbox.repository({ 'src/a.js': 'mine' });
  link(repo, 'absolute', repo.path('src'));
  link(repo, 'node_modules', outside.root);
  const head = repo.git('rev-parse', 'HEAD');
  const copy = await copyOf(repo);
  const { sandbox } = copy.scratch;
  const script = 'cat node_modules/a/index.js; echo changed >node_modules/a/index.js';
  expect(await sandbox.run('test', 'sh', ['-c', script], { cwd: sandbox.mount })).toMatchObject({
    stdout: 'mine',
    stderr: '',
  });
  copy.write({ 'absolute/a.js': 'changed' });
  copy.commit({ 'b.js': '' });
  expect([copy.read('src/a.js'), repo.read('src/a.js'), outside.read('a/index.js')]).toEqual([
    'changed',
    'mine',
    'mine',
  ]);
  expect(repo.git('rev-parse', 'HEAD')).toBe(head);
});

test('a workspace package is imported from the copy, as tests.setup has built it there', async () => {
  const repo = Sandbox.repository({
    '.gitignore': 'dist\nnode_modules\n',
    'heal.toml': '[tests]\nsetup = "mkdir -p core/dist && cp core/src/rate.js core/dist"\n',
    'core/package.json': '{ "main": "dist/rate.js" }',
    'core/src/rate.js': 'module.exports = 5;',
    'web/package.json': manifest('node --test'),
    'web/a.test.js': `require('node:test')('rate', () => require('node:assert').equal(require('core'), 5));`,
  });
  link(repo, 'web/node_modules/core', '../../core');
  const copy = await copyOf(repo);
  expect((await runFor(repo, 'web/a.js', {}, copy.scratch)).outcome).toBe('passed');
  copy.write({ 'core/src/rate.js': 'module.exports = 4;' });
  expect(await copy.scratch.build()).toBeUndefined();
  expect((await runFor(repo, 'web/a.js', {}, copy.scratch)).outcome).toBe('failed');
  expect(repo.exists('core/dist')).toBe(false);
});

test('a failed set-up is an error with its output', async () => {
  const repo = Sandbox.repository({ 'heal.toml': '[tests]\nsetup = "echo no compiler; exit 3"\n' });
  await expect(copyOf(repo)).rejects.toMatchObject({
    code: 'setup_failed',
    message: expect.stringContaining('no compiler'),
  });
});

test('a submodule comes along with its uncommitted work', async () => {
  const repo = Sandbox.repository({ 'a.js': '' });
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', Sandbox.repository({ 'b.js': 'old' }).root, 'inner');
  repo.write({ 'inner/b.js': 'new' });
  const copy = await copyOf(repo);
  expect([copy.read('inner/b.js'), copy.exists('inner/.git')]).toEqual(['new', false]);
});

test('the next run clears what a killed one left', () => {
  const TMPDIR = temporaryFolder();
  const killer = `require('node:test')('kills', () => process.env.VICTIM && process.kill(Number(process.env.VICTIM), 'SIGKILL'));`;
  const repo = Sandbox.repository({ 'package.json': manifest('node --test'), 'a.test.js': killer });
  const killed = spawnSync('sh', ['-c', 'VICTIM=$$ exec "$0" "$1" coverage', process.execPath, HEAL], {
    cwd: repo.root,
    env: { ...process.env, TMPDIR },
  });
  expect(killed.signal).toBe('SIGKILL');
  expect(fs.readdirSync(TMPDIR)).toHaveLength(1);
  repo.heal(['coverage'], { env: { TMPDIR } });
  expect(fs.readdirSync(TMPDIR)).toEqual([]);
});
