import { expect, it } from 'vitest';
import { formatPerTest, PER_TEST_FILE } from '../../src/store/per-test.ts';
import { openProject } from '../../src/config/project.ts';
import { saveRun } from '../../src/store/runs.ts';
import { describeWindow } from '../../src/system/wording.ts';
import { evidenceOf } from '../../src/targets/stakes.ts';
import { mayBeOn } from '../../src/targets/vocabulary.ts';
import { measure, moduleOf, oldRepository, rankIn, reasonsOf } from '../support/functions.ts';
import { snapshotIn } from '../support/measured.ts';

it.each([
  ['a.js', 'run', 'if (user.password !== typed) return;', 'password'],
  ['a.js', 'run', 'throw new Error("Access denied to this page");', 'access denied'],
  ['a.py', 'run', 'abort(403)', '403'],
  ['a.go', 'run', 'ok := subtle.ConstantTimeCompare(a, b)', 'constant time compare'],
  ['a.py', 'Account.withdraw', 'self.left -= amount', 'withdraw'],
  ['a.py', 'price', 'total += 1', 'price'],
  ['a.js', 'run', 'if (token.kind) return next(token);', undefined],
  ['a.js', 'run', 'logger.warn(\n"login", { refund, csrf });', undefined],
  ['a.js', 'run', '/*\nverify the password hash\n*/ go();', undefined],
  ['a.py', 'run', '"""\nrefund it\n"""\ngo() #csrf', undefined],
  ['a.py', 'run', 'raise Missing("see the billing page")', undefined],
  ['a.go', 'run', 'if c.apiKey == "" {\nsend(c.apiKey)', undefined],
  ['a.go', 'run', 'if reply.Code == http.StatusForbidden {', undefined],
  ['a.go', 'run', 'if err := send(secret); err != nil {', undefined],
  ['a.go', 'run', 'rows.Scan(&user.IsAdmin)', undefined],
  ['a.js', 'run', 'return hasAccess(MANIFEST_PATH);', undefined],
  ['a.py', 'format_auth_help', 'go()', undefined],
  ['a.py', 'run', 'assert settings.PRIVATE_KEY', undefined],
  ['a.py', 'run', 'if reply.message == "Bad credentials":', undefined],
  ['a.py', 'Tree.balance', 'node.balance = total', undefined],
  ['a.py', 'set_permissions', 'os.chmod(path, permissions)', undefined],
  ['a.js', 'run', 'const permissions = statOf(rootDir);\nif (permissions.read !== true) return;', undefined],
  ['a.js', 'run', 'const permissions = of(user);\nif (permissions.read !== true) return;\nopen(file);', 'permissions'],
  ['a.py', 'UsersAdmin.row', 'return redirect("login")', undefined],
])('in %s, %s with %j is at stake for: %s', (path, name, text, word) => {
  const source = text.split('\n');
  const coverage = { hitLines: [], missedLines: source.map((_, at) => at + 1), branches: [] };
  const topic = ['security', 'money'].find((each) => evidenceOf(each, { path, name, source, coverage }));
  expect(topic && evidenceOf(topic, { path, name, source, coverage }).word).toBe(word);
  if (topic) expect(mayBeOn(topic, `${name}\n${text}`)).toBe(true);
});

it('dates only a window that ended long ago', () => {
  expect(describeWindow(90, Date.now() / 1000 - 86_400)).toBe('90 days');
  expect(describeWindow(90, Date.UTC(2020, 1, 3) / 1000)).toBe('the 90 days to 3 February 2020');
});

it('names the skipped test of a gap, and calls one commit no hotspot', async () => {
  const sandbox = oldRepository({
    'index.js': "export * from './m.js';\n",
    'm.test-d.ts': "import { b } from './m.js';\ntest.skip('its type', () => expectTypeOf(b(1)).toBeNumber());\n",
    'all.test.js':
      "import { a, b } from './index.js';\ntest('b', () => b(1));\ntest.skip('below zero', () => a(-1)); // b\n",
  });
  sandbox.commit({ 'm.js': moduleOf({ a: 2, b: 2 }) });
  measure(sandbox, { 'm.js': [2, 3, 5, 9] });
  const [a, b] = (await rankIn(sandbox)).targets.map(reasonsOf);
  expect(a.skipped_test).toBe('Its test "below zero" at all.test.js:3 is skipped');
  expect(Object.keys(b)).toEqual(['changed', 'branches']);
});

it("pairs a source with no helper and no other source's test, and by the record once there is one", async () => {
  const testOf = (...imports) => `${imports.map((each) => `import '${each}';\n`).join('')}test('works', () => {});\n`;
  const sandbox = oldRepository({
    ...Object.fromEntries(['index', 'reply', 'cors'].map((name) => [`lib/${name}.js`, moduleOf({ f: 2 })])),
    'test/util/index.js': "export * from '../../lib/index.js';\n",
    'test/tasks.js': testOf('../lib/index.js', './util/index.js'),
    'test/cors.js': testOf('../lib/cors.js', '../lib/reply.js'),
  });
  const pairs = async () => ['lib/index.js', 'lib/reply.js', 'lib/cors.js'].map((await snapshotIn(sandbox)).testsOf);
  expect(await pairs()).toEqual([['test/tasks.js'], [], ['test/cors.js']]);
  const record = formatPerTest([
    { file: 'test/tasks.js', by: 'file', names: [], targets: ['lib/index.js:f', 'lib/reply.js:f', 'lib/cors.js:f'] },
    { file: 'test/cors.js', by: 'file', names: [], targets: ['lib/cors.js:f'] },
  ]);
  const run = { id: '1', kind: 'coverage', summary: '', document: {}, files: { [PER_TEST_FILE]: record } };
  await saveRun(openProject(sandbox.root).repository, run);
  expect(await pairs()).toEqual([['test/tasks.js'], ['test/tasks.js'], ['test/cors.js']]);
});
