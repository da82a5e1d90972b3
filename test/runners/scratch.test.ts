import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openProject } from '../../src/config/project.ts';
import { createScratch } from '../../src/runners/scratch/scratch.ts';
import { manifest, runFor } from '../support/runners.ts';
import { HEAL, Sandbox, temporaryFolder } from '../support/sandbox.ts';

async function copyOf(repo) {
  const scratch = await createScratch(openProject(repo.root));
  onTestFinished(scratch.remove);
  return Object.assign(new Sandbox(scratch.root), { scratch });
}

function link(repo, from, to) {
  fs.mkdirSync(path.dirname(repo.path(from)), { recursive: true });
  fs.symlinkSync(to, repo.path(from));
}

test('uncommitted work, dependencies and build output come along, and secrets do not', async () => {
  const repo = Sandbox.repository({
    '.gitignore': '.env\n*.pem\ndist\nnode_modules\ndata\n',
    'heal.toml': '[tests]\ncopy = ["data/seed.sql"]\n',
    'edited.js': 'old',
    'deleted.js': '',
  });
  const along = ['new/file.js', 'dist/a.js', 'node_modules/a/a.js', 'data/seed.sql', '.env.example'];
  const behind = ['.env', '.env.local', 'key.pem', 'dist/.env', 'dist/key.pem', 'data/customers.csv'];
  repo.write({
    'edited.js': 'new',
    'deleted.js': null,
    ...Object.fromEntries([...along, ...behind].map((file) => [file, 'x'])),
  });
  const copy = await copyOf(repo);
  expect([...along, ...behind, 'deleted.js'].filter((file) => copy.exists(file))).toEqual(along);
  expect(copy.read('edited.js')).toBe('new');
  expect(copy.git('status', '--porcelain', '--untracked-files=no')).toBe(' D deleted.js\n M edited.js');
  copy.scratch.remove();
  expect(copy.exists('.')).toBe(false);
});

test('nothing that is written in the copy reaches the original, through a link or through git', async () => {
  const outside = new Sandbox();
  outside.write({ 'a/index.js': 'mine' });
  const repo = Sandbox.repository({ 'src/a.js': 'mine' });
  link(repo, 'absolute', repo.path('src'));
  link(repo, 'node_modules', outside.root);
  const head = repo.git('rev-parse', 'HEAD');
  const copy = await copyOf(repo);
  expect(copy.read('node_modules/a/index.js')).toBe('mine');
  copy.write({ 'absolute/a.js': 'changed', 'node_modules/a/index.js': 'changed' });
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
