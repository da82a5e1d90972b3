import { expect, it } from 'vitest';
import { measure, moduleOf, oldRepository, rankIn, reasonsOf, targetsIn } from '../support/functions.ts';

it('puts the function that keeps being fixed first, and gives the evidence', async () => {
  const sandbox = oldRepository({ 'm.js': moduleOf({ calm: 2, busy: 2, tested: 2 }) });
  sandbox.commit({ 'm.js': moduleOf({ calm: 2, busy: 3, tested: 2 }) }, 'Fix the factor');
  sandbox.commit({ 'm.js': moduleOf({ calm: 2, busy: 4, tested: 2 }) }, 'Double it');
  const last = sandbox.commit({ 'm.js': moduleOf({ calm: 2, busy: 5, tested: 2 }) }, 'fix: once more').slice(0, 7);
  measure(sandbox, { 'm.js': [3, 9] });
  const [busy, calm, ...rest] = (await rankIn(sandbox)).targets;
  expect(busy).toMatchObject({
    target: 'm.js:busy',
    lines: [7, 12],
    commits: 3,
    gaps: [{ kind: 'line', line: 9 }],
    test_file: 'm.test.js',
  });
  expect(reasonsOf(busy)).toEqual({
    past_bugs: `2 fix commits since July 2023, last ${last} "fix: once more"`,
    changed: `Changed in 3 commits in the 90 days to 20 July 2023, last ${last}`,
    branches: 'No test takes a path through line 9',
    hotspot: 'Its file is a hotspot: 3 commits in the 90 days to 20 July 2023 at 88.89% coverage',
  });
  expect([calm.target, calm.commits, rest]).toEqual(['m.js:calm', 0, []]);
});

it('reads security, money and error paths from the gap, and not from tested lines or comments', async () => {
  const guard = (name, condition, action) =>
    `function ${name}(a) {\n  if (${condition})\n    ${action};\n  return a;\n}\n`;
  const source = [
    guard('plain', 'a.empty', 'return null /* not a password */'),
    guard('merge', 'a.key === "__proto__"', 'return null'),
    guard('settle', 'a.late', 'return a.refundAmount'),
    guard('check', 'a.empty', 'throw new Error("empty")'),
    guard('next', 'a.token', 'return a.syntax').replace('return a;', 'return a.secret;'),
  ];
  const sandbox = oldRepository({ 'm.js': source.join('') });
  measure(sandbox, { 'm.js': [3, 8, 13, 18, 23] });
  const { targets } = await rankIn(sandbox);
  expect(targets.map(({ symbol, why }) => `${symbol} ${why[0].signal}`)).toEqual([
    'merge security',
    'settle money',
    'check error_path',
    'next branches',
    'plain branches',
  ]);
  expect(targets[0].why[0].text).toBe('Security: the untested code at line 7 deals with "__proto__"');
});

it('names a function that outran its test, though all its lines run', async () => {
  const sandbox = oldRepository({ 'm.js': moduleOf({ a: 2, b: 2 }), 'm.test.js': "it('runs', () => {});\n" });
  for (const b of [3, 4]) sandbox.commit({ 'm.js': moduleOf({ a: 2, b }) });
  measure(sandbox, { 'm.js': [] });
  const { targets } = await rankIn(sandbox);
  expect(targets.map(({ target }) => target)).toEqual(['m.js:b']);
  expect(reasonsOf(targets[0]).drift).toMatch(/^Changed in 2 commits since m\.test\.js last did/);
  measure(sandbox, { 'm.js': [3] });
  expect(await targetsIn(sandbox, { scopes: ['change_coupling.drift:m.js:*'] })).toEqual(['m.js:b']);
});

it('makes the file the target where there is no grammar', async () => {
  const sandbox = oldRepository({ 'lib/a.coffee': 'a = ->\n  1\n', 'lib/unmeasured.coffee': 'b = ->\n  1\n' });
  sandbox.commit({ 'lib/a.coffee': 'a = ->\n  2\n' });
  measure(sandbox, { 'lib/a.coffee': [2] });
  expect((await rankIn(sandbox)).targets).toMatchObject([
    { target: 'lib/a.coffee', symbol: null, commits: 1, gaps: [{ kind: 'line', line: 2 }] },
  ]);
});

it('carries gaps and history across an edit, or else falls back on the file', async () => {
  const sandbox = oldRepository({ 'm.js': moduleOf({ a: 2, b: 2 }) });
  sandbox.commit({ 'm.js': moduleOf({ a: 2, b: 3 }) });
  measure(sandbox, { 'm.js': [9] });
  await rankIn(sandbox);
  sandbox.write({ 'm.js': moduleOf({ added: 9, a: 2, b: 3 }) });
  expect((await rankIn(sandbox)).targets).toMatchObject([
    { symbol: 'b', gaps: [{ kind: 'line', line: 15 }], commits: 1, stale: true },
  ]);

  measure(sandbox, { 'm.js': [15] });
  await rankIn(sandbox);
  sandbox.write({ 'm.js': moduleOf({ b: 3, a: 2, added: 9 }) });
  expect((await rankIn(sandbox)).targets).toMatchObject([{ symbol: null, gaps: [], stale: true }]);
});

it('names the only function of a stale file whose gaps cannot be placed', async () => {
  const sandbox = oldRepository({ 'm.js': moduleOf({ a: 2 }) });
  sandbox.commit({ 'm.js': `// A change to the file alone.\n${moduleOf({ a: 2 })}` });
  sandbox.write({ 'lcov.info': 'SF:m.js\nDA:2,1\nDA:90,0\nend_of_record\n' });
  expect((await rankIn(sandbox)).targets).toMatchObject([{ target: 'm.js:a', gaps: [], commits: 0, stale: true }]);
});

it('says why it sets a gap aside, unless the function is asked for by name', async () => {
  const source = `/** @deprecated */\n${moduleOf({ old: 2 })}function open() {\n  if (os.platform() === 'aix') {\n    go();\n  }\n}\n`;
  const sandbox = oldRepository({ 'm.js': source, 'n.js': moduleOf({ a: 2 }) });
  measure(sandbox, { 'm.js': [4, 10], 'n.js': [3] });
  sandbox.json(['mark', 'accept', '--finding-id', 'coverage_pct:n.js:*', '--reason', 'going away']);
  expect(await rankIn(sandbox)).toMatchObject({
    targets: [],
    set_aside: [
      { target: 'm.js:old', reason: 'It is deprecated' },
      { target: 'm.js:open', reason: 'Its untested code is for another platform: AIX' },
      { target: 'n.js:a', reason: "Its file's coverage is accepted: going away" },
    ],
  });
  expect(await targetsIn(sandbox, { scopes: ['m.js:old'] })).toEqual(['m.js:old']);
});

it('does not place a new test by a module that is only named like one', async () => {
  const sandbox = oldRepository({
    'src/m.js': moduleOf({ calm: 2 }),
    'src/t_test.js': moduleOf({ tTest: 2 }),
    'test/other.spec.js': "it('works', () => expect(1).toBe(1));\n",
  });
  measure(sandbox, { 'src/m.js': [3] });
  const { targets } = await rankIn(sandbox);
  expect(targets.map(({ test_file }) => test_file)).toEqual(['test/m.spec.js']);
});
