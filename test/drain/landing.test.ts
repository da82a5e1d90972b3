import fs from 'node:fs';
import { expect, test } from 'vitest';
import { findObstacle } from '../../src/drain/land/obstacles.ts';
import { operationUnderWay } from '../../src/drain/land/unsettled.ts';
import { writeTree } from '../../src/drain/land/write-tree.ts';
import { findRepository } from '../../src/system/repository.ts';
import { Sandbox, temporaryFolder } from '../support/sandbox.ts';

const edit = (path, before, after = 'new\n') => ({ path, before, after, encoding: 'utf8', executable: false });

test('one changed file keeps the others of its target out too', () => {
  const repo = Sandbox.repository({ 'test/a.js': 'changed\n' });
  const obstacle = writeTree(findRepository(repo.root), [edit('test/b.js'), edit('test/a.js', 'old\n')]);
  expect([obstacle.reason, repo.git('status', '--porcelain')]).toEqual(['changed_meanwhile', '']);
});

test('a file that is written keeps its mode', () => {
  const repo = Sandbox.repository();
  repo.write({ 'test/a.sh': 'old\n' }, 0o750);
  expect(writeTree(findRepository(repo.root), [edit('test/a.sh', 'old\n')])).toBeUndefined();
  expect([repo.read('test/a.sh'), fs.statSync(repo.path('test/a.sh')).mode & 0o777]).toEqual(['new\n', 0o750]);
});

test.each([
  ['linked/a.js', 'unsafe_path', /is a link/],
  ['nested/a.js', 'unsafe_path', /another repository/],
  ['out/a.js', 'unsafe_path', /git ignores/],
  ['taken.js', 'changed_meanwhile', /taken\.js changed/],
])('nothing lands on %s', async (path, reason, detail) => {
  const repo = Sandbox.repository({ '.gitignore': 'out\n', 'taken.js': '' });
  fs.symlinkSync(temporaryFolder(), repo.path('linked'));
  repo.git('init', '--quiet', 'nested');
  expect(await findObstacle(repo.root, [edit(path)])).toEqual({ reason, detail: expect.stringMatching(detail) });
});

test.each([
  ['sparse-checkout', 'set', '--cone', 'src'],
  ['sparse-checkout', 'set', '--cone', '--sparse-index', 'src'],
  ['update-index', '--skip-worktree', 'test/a.js'],
  ['update-index', '--assume-unchanged', 'test/a.js'],
])('nothing lands on a file that is absent after git %s %s %s', async (...args) => {
  const repo = Sandbox.repository({ 'src/a.js': '', 'test/a.js': 'old\n' });
  repo.git(...args);
  fs.rmSync(repo.path('test/a.js'), { force: true });
  expect((await findObstacle(repo.root, [edit('test/a.js')])).detail).toMatch(/git has test\/a\.js, but/);
  expect(await findObstacle(repo.root, [edit('test/b.js')])).toBeUndefined();
});

test.each([
  ['git rebase other', 'a rebase'],
  ['git rebase --apply other', 'a rebase'],
  ['git rebase --exec false HEAD~', 'a rebase'],
  ['git cherry-pick other', 'a cherry-pick'],
  ['git revert --no-edit other', 'a revert'],
  ['git format-patch -1 --stdout other | git am', '`git am`'],
  ['git merge other', 'a merge'],
  ['git bisect start', 'a bisection'],
  ['git checkout --detach', undefined],
])('after %s, what is under way is %s', async (command, operation) => {
  const repo = Sandbox.repository({ c: '1\n' });
  repo.run('sh', [
    '-c',
    'git checkout -b other; echo 2 >c; git commit -am 2; git checkout -; echo 3 >c; git commit -am 3',
  ]);
  repo.run('sh', ['-c', command]);
  expect(await operationUnderWay(findRepository(repo.root))).toBe(operation);
});
