import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Undoer, fixCommits } from '../../src/history/undo/past-fixes.ts';
import { Sandbox } from '../support/sandbox.ts';

test("a file's fixes are found and undone in a clone that lacks the content of some other file", async () => {
  const source = (limit) => `export function fee(n) {\n  return n ${limit} 3 ? 1 : 2;\n}\n`;
  const repo = Sandbox.repository({ 'dump.bin': 'large\n'.repeat(8) });
  const blob = repo.git('rev-parse', 'HEAD:dump.bin').trim();
  const commit = (subject, files) => {
    repo.write(files);
    repo.git('add', '-A');
    repo.git('commit', '-qm', subject);
  };
  repo.git('rm', '-q', 'dump.bin');
  commit('Add the fee', { 'fee.js': source('>') });
  commit('Fix the limit of the fee', { 'fee.js': source('>=') });
  fs.rmSync(path.join(repo.root, '.git/objects', blob.slice(0, 2), blob.slice(2)));
  expect(repo.run('git', ['log', '--follow', '--', 'fee.js']).status).not.toBe(0);

  const fixes = await fixCommits(repo.root, 'fee.js');
  expect(fixes.map(({ subject }) => subject)).toEqual(['Fix the limit of the fee']);
  expect((await new Undoer(repo.root, ['fee.js']).undo(fixes[0])).files[0].undone).toBe(source('>'));
});
