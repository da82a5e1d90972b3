import { expect, it } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

const testOf = (value, input = 1) =>
  `import { f } from './f';\nit('a', () => {\n  f(${input});\n  expect(f()).toBe(${value});\n});\n`;

it('exits 0 for two files only on accept, and needs no repository', () => {
  const sandbox = new Sandbox();
  sandbox.write({ 'a.test.js.orig': testOf(1), 'a.test.js': testOf(2), 'b.test.js': testOf(1, 2) });
  expect(sandbox.json(['vet', 'a.test.js', 'a.test.js']).verdict).toBe('accept');
  expect(sandbox.json(['vet', 'a.test.js.orig', 'b.test.js'], { exit: 1 }).verdict).toBe('needs_human');
  expect(sandbox.heal(['vet', 'a.test.js.orig', 'a.test.js', '--category', 'setup'])).toMatchObject({
    status: 1,
    stdout:
      'a.test.js:4  a\n  reject: expected value change: expect(f()).toBe(1) -> expect(f()).toBe(2)\n\nreject · 1 rejected\n',
  });
  expect(sandbox.json(['vet', 'a.test.js', 'none.js'], { exit: 2 }).error.code).toBe('no_such_path');
  expect(sandbox.json(['vet', 'a.test.js'], { exit: 2 }).error.code).toBe('usage');
});

it('judges a branch from where it parted, and exits 1 only on reject', () => {
  const sandbox = Sandbox.repository({ 'f.js': 'export const f = () => 1;', 'f.test.js': testOf(1) });
  sandbox.git('branch', 'work');
  sandbox.commit({ 'later.test.js': testOf(1) });
  sandbox.git('switch', '--quiet', 'work');
  sandbox.commit({ 'f.test.js': testOf(2) });
  expect(sandbox.json(['vet', '--base', 'main'], { exit: 1 }).reports).toMatchObject([{ file: 'f.test.js', line: 4 }]);
  sandbox.commit({ 'f.js': 'export const f = () => 2;' });
  expect(sandbox.json(['vet', '--base', 'main']).verdict).toBe('needs_human');
  expect(sandbox.json(['vet', '--base', 'none'], { exit: 2 }).error.code).toBe('unknown_ref');

  const shallow = new Sandbox();
  shallow.git('clone', '--quiet', '--depth=1', '--no-single-branch', `file://${sandbox.root}`, '.');
  expect(shallow.json(['vet', '--base', 'origin/main'], { exit: 2 }).error.hint).toContain('--unshallow');
});
