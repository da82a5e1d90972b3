import { expect, it } from 'vitest';
import { measure, moduleOf, oldRepository } from '../support/functions.ts';
import { Sandbox } from '../support/sandbox.ts';

function project(file = 'm.js') {
  const sandbox = oldRepository({ [file]: moduleOf({ calm: 2, busy: 2, tested: 2 }) });
  const fix = sandbox.commit({ [file]: moduleOf({ calm: 2, busy: 3, tested: 2 }) }, 'Fix \u001b[2Jit').slice(0, 7);
  measure(sandbox, { [file]: [3, 9] });
  return { sandbox, fix };
}

it('lists targets with the command to run next, and shows a function with its gaps and history', () => {
  const { sandbox, fix } = project();
  const list = sandbox.heal(['targets', '--top', '1']).stdout;
  expect(list).toMatch(/^1\. m\.js:busy {2}lines 7-12 · 1 never run\n[^]*and 1 more[^]*heal tests m\.js:busy\n$/);
  const view = sandbox.heal(['targets', 'busy']).stdout;
  expect(view).toContain('     8 │   if (n < 0) {\n  ✗  9 │     return n * 3;\n');
  expect(view).toContain(`${fix}  2023-07-20  fix  Fix \\u001b[2Jit`);
  expect(list + view).not.toContain('\u001b');
  expect(sandbox.json(['targets', 'm.js:tested'])).toMatchObject({ targets: [], functions: [{ coverage: 'current' }] });
});

it('leads status with the same targets, and follows a change', () => {
  const { sandbox } = project();
  expect(sandbox.json(['targets']).targets).toMatchObject(sandbox.json(['status']).targets);
  expect(sandbox.heal(['status']).stdout).toMatch(/\n\nTest next\n {2}1\. m\.js:busy/);
  sandbox.write({ 'm.js': moduleOf({ calm: 2, tested: 2 }) });
  expect(sandbox.json(['status']).targets.map(({ symbol }) => symbol)).toEqual(['calm']);
});

it('nudges only about a function with a gap that the commit changed', () => {
  const { sandbox } = project('my file.js');
  const lastLine = () => sandbox.heal(['hook', 'commit']).stdout.trimEnd().split('\n').at(-1).trim();
  expect(lastLine()).toBe("· busy changed and has 1 untested line · heal tests 'my file.js:busy'");
  sandbox.commit({ 'my file.js': moduleOf({ added: 9, calm: 2, busy: 3, tested: 3 }) });
  expect(lastLine()).toMatch(/^· added is new and no test is known to reach it/);
  sandbox.commit({ 'my file.js': moduleOf({ added: 9, calm: 4, busy: 3, tested: 3 }) });
  expect(lastLine()).toMatch(/^· calm changed/);
});

it('still ranks in a partial clone, and says what it lacks', () => {
  const { sandbox } = project();
  sandbox.git('config', 'uploadpack.allowFilter', 'true');
  const clone = new Sandbox();
  clone.git('clone', '-q', '--filter=blob:none', `file://${sandbox.root}`, '.');
  measure(clone, { 'm.js': [9] });
  const { targets, limits } = clone.json(['targets']);
  expect([targets[0].symbol, limits[0].reason]).toEqual(['busy', expect.stringContaining('partial clone')]);
  expect(clone.json(['backtest'], { exit: 2 }).error.code).toBe('partial_clone');
});
