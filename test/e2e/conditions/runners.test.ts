// `heal coverage --conditions` under real runners.
import { describe, expect, test } from 'vitest';
import { measureConditions } from '../../support/conditions.ts';
import { manifest, projectWith } from '../../support/runners.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

const EDIT = `exports.mayEdit = function (active, owner, admin) {
  if (active && (owner || admin)) return true;
  return false;
};
`;
const OPEN = ['owner: false', 'admin: true false'];
const testOf = (body) => `const assert = require('assert');\nconst { test } = require('node:test');\n${body}\n`;
const EDIT_TEST = testOf(`const { mayEdit } = require('../src/edit.js');
test('edits', () => assert.deepEqual([mayEdit(1, 1, 0), mayEdit(0, 1, 0)], [true, false]));`);
const shop = (files) =>
  Sandbox.repository({
    'package.json': manifest('node --test'),
    'src/edit.js': EDIT,
    'test/edit.test.js': EDIT_TEST,
    ...files,
  });
const inMetrics = (repo, file) => repo.json(['metrics']).files.find(({ path }) => path === file).coverage;

test('the counts stay while the file and the tests do', () => {
  const repo = shop({ 'src/idle.js': 'exports.idle = (a, b) => a && b;\n' });
  const { stdout } = repo.heal(['coverage', '--conditions']);
  expect(stdout).toContain('Tests show 20% of 5 conditions to decide an outcome.');
  expect(stdout).toMatch(/src\/edit.js:2 +when false +owner\n/);
  expect(repo.git('status', '--porcelain')).toBe('');
  expect(repo.heal(['metrics']).stdout).toMatch(/Conditions hit[^]* 1\/3 .*src\/edit.js/);

  repo.write({ 'src/idle.js': 'exports.idle = (a) => a;\n' });
  repo.json(['coverage']);
  expect(inMetrics(repo, 'src/edit.js')).toMatchObject({ conditions_found: 3, conditions_hit: 1 });
  expect(inMetrics(repo, 'src/idle.js')).not.toHaveProperty('conditions_found');

  repo.write({ 'test/edit.test.js': EDIT_TEST.replace('mayEdit(0, 1, 0)', 'mayEdit(1, 0, 0)') });
  expect(repo.json(['coverage']).warnings.join()).toContain('The tests have changed');
  expect(inMetrics(repo, 'src/edit.js')).not.toHaveProperty('conditions_found');
});

test('what probes break or cannot see is unmeasured, and the rest is counted', () => {
  const built = 'exports.built = (a, b) => {\n  if (a || b) return 1;\n};\n';
  const repo = shop({
    'src/sent.js': 'exports.sent = (a, b) => a && b;\n',
    'src/broken.js': 'exports.broken = (a, b) => a && ;\n',
    'src/hinted.js': 'exports.hinted = (a) => {\n  /* istanbul ignore next */\n  if (a) return 1;\n};\n',
    'src/home.js': built,
    'src/exits.js': `process.exit();\n${built}`,
    'test/sent.test.js': testOf(
      `test('as text', () => assert.equal(eval(\`(\${require('../src/sent.js').sent})\`)(1, 2), 2));`,
    ),
    'test/home.test.js': testOf(`test('at home', () => {
      assert.ok(require('fs').existsSync('.git/only-here'));
      require('../src/home.js').built(0, 1);
    });`),
    'test/killed.test.js': testOf(`test('child', () => {
      const code = "require('./src/edit.js').mayEdit(1, 0, 0); process.kill(process.pid, 'SIGKILL')";
      require('child_process').spawnSync(process.execPath, ['-e', code], { env: {} });
      require('child_process').spawnSync(process.execPath, ['src/exits.js']);
    });`),
  });
  repo.write({ '.git/only-here': '' });
  const { counts, open, unmeasured } = measureConditions(repo);
  expect(counts).toEqual({ 'src/edit.js': [2, 3], 'src/exits.js': [0, 2], 'src/hinted.js': [0, 0] });
  expect(open['src/edit.js']).toEqual(['admin: true']);
  expect(Object.fromEntries(unmeasured.map(({ path, reason }) => [path, reason]))).toMatchObject({
    'src/home.js': expect.stringContaining('test/home.test.js > at home does not pass in the copy'),
    'src/sent.js': 'test/sent.test.js > as text fails when this file has probes',
  });
  expect(repo.json(['metrics']).unmeasured_conditions).toEqual(unmeasured);
});

describe('types that a condition narrows', () => {
  const installed = process.env.HEAL_TYPE_CHECKERS ?? 'HEAL_TYPE_CHECKERS';
  test.for([
    ['ts-jest', 'jest', { jest: { preset: 'ts-jest' } }],
    ['ts-node', 'mocha -r ts-node/register test/*.ts', {}],
  ])('under %s', ([loader, script, settings], context) => {
    needs(context, 'test', '-d', `${installed}/node_modules/${loader}`);
    const repo = projectWith(
      {
        'package.json': manifest(script, settings),
        'tsconfig.json': JSON.stringify({
          compilerOptions: { strict: true, types: [], lib: ['es5'], skipLibCheck: true },
        }),
        'src/name.ts': `export function nameOf(name?: string) {\n  if (name && name.length > 1) return name;\n  return '';\n}\n`,
        'test/name.test.ts': `import { nameOf } from '../src/name';
declare const it: (name: string, body: () => void) => void;
it('names', () => { nameOf('ab').length + nameOf().length; });\n`,
      },
      [script.split(' ')[0], loader, 'typescript'],
      installed,
    );
    expect(measureConditions(repo)).toMatchObject({
      open: { 'src/name.ts': ['name.length > 1: false'] },
      unmeasured: [],
    });
  });
});

test('mocks are still hoisted, and a mock of fs hides nothing', () => {
  const repo = projectWith(
    {
      'package.json': manifest('jest'),
      'src/edit.js': `const rate = require('./rate');\njest.mock('./rate', () => (process.pid ? 2 : 3));\nexports.rate = rate;\n${EDIT}`,
      'src/rate.js': 'module.exports = 1;\n',
      'test/edit.test.js': `jest.mock('fs');\nconst { mayEdit, rate } = require('../src/edit.js');
test('edits', () => {
  expect([rate, mayEdit(1, 1, 0), mayEdit(0, 1, 0)]).toEqual([2, true, false]);
  expect(require('fs').writeSync).not.toHaveBeenCalled();
});\n`,
    },
    ['jest'],
  );
  expect(measureConditions(repo)).toMatchObject({
    open: { 'src/edit.js': ['process.pid: false', ...OPEN] },
    unmeasured: [],
  });
});

test("Python's children count, and an operand that is never tested stays so", (context) => {
  needs(context, 'python3', '-c', 'import coverage');
  const source = `# coding: latin-1
"""Café."""
def may_edit(active, owner, admin):
    if active and (owner or admin):
        return True
    if owner is None:  # pragma: no cover
        raise ValueError
def first(given, other):
    return given or other
`;
  const repo = Sandbox.repository({
    Makefile: 'test:\n\tpython -m unittest\n',
    'shop.py': Buffer.from(source, 'latin1'),
    'test_shop.py': `import subprocess, sys, unittest, shop
class Table:
    def __bool__(self): raise ValueError("ambiguous")
class Shop(unittest.TestCase):
    def test_all(self):
        self.assertEqual(shop.__doc__, "Caf\\xe9.")
        shop.may_edit(1, 1, 0), shop.first(None, Table())
        subprocess.run([sys.executable, "-c", "import shop; shop.may_edit(0, 1, 0)"], env={}, check=True)
`,
  });
  expect(measureConditions(repo)).toMatchObject({
    counts: { 'shop.py': [1, 3] },
    open: { 'shop.py': OPEN },
    unmeasured: [{ path: 'shop.py', line: 9 }],
  });
});
