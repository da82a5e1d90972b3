import { expect, test } from 'vitest';
import { sample, skipsIn, testsIn } from './samples.ts';

const CALLED_SO = {
  py: /(?<=def )test_(runs|skips)\w+/g,
  go: /Test_?(runs|skips)\w+/gi,
  rs: /\b(runs|skips)_\w+/g,
  java: /(?<=void )(test_)?(runs|skips)_\w+/g,
  ts: /(?<=['"`])(runs|skips)\b[^'"`]*/g,
};

/** Every name that starts with `runs` or `skips` must be found as just that, and nothing else may be. */
async function expectAsNamed(path, text) {
  const names = text.match(CALLED_SO[path.split('.').at(-1)] ?? CALLED_SO.ts);
  expect(await skipsIn(path, text)).toEqual(Object.fromEntries(names.map((name) => [name, /skips/i.test(name)])));
}

test.each([
  ['test_a.py', 'python'],
  ['a_test.go', 'go'],
  ['a.rs', 'rust'],
  ['ASpec.scala', 'scala'],
  ['JupiterTest.java', 'java'],
  ['VintageTest.java', 'java-junit4'],
])('%s is read as its runner reads it, with either line end', async (path, name) => {
  await expectAsNamed(path, sample(name));
  await expectAsNamed(path, sample(name).replaceAll('\n', '\r\n'));
});

test.each(
  Object.entries({
    'extended and chosen functions': `
      import { test as base, describe } from 'vitest';
      const db = base.extend({});
      const maybe = online ? base : base.skip;
      const offline = base.skipIf(!online);
      db('runs extended', () => {});
      db.skip('skips extended', () => {});
      maybe('skips by choice', () => {});
      offline('skips by variable', () => {});
      (online ? describe : describe.skip)('group', () => { base('skips in a chosen suite', () => {}); });
      base[online ? 'only' : 'skip']('skips by index', () => {});`,
    'conditions that are settled': `
      it.skipIf(false)('runs though marked', () => {});
      it.runIf(true)('runs as asked', () => {});
      it.skipIf(true)('skips for sure', () => {});
      it.runIf(false)('skips as asked', () => {});
      it('runs in its body', (context) => { context.skip(false); });`,
    'a namespace and require': `
      import * as v from 'vitest';
      const { it: spec, describe: group } = require('node:test');
      v.describe.todo('nothing');
      v.it.todo('skips by namespace');
      group('g', { skip: 'why' }, () => { spec('skips by option', () => {}); });
      spec('runs by require', async () => {});`,
    contexts: `
      test.for([1])('skips after a row', (row, { skip: leave }) => { leave(); });
      test.each([1])('runs with a row', (row) => { row.skip(); });
      test('runs with a cursor', () => { const t = open(); t.skip(2); });
      test('skips later', async (t) => { await ready().then(() => t.skip('why')); });
      function body() { this.skip(); }
      it('skips in a named function', body);
      it('runs beside it', function () { class A { skip() {} next() { this.skip(); } } });
      describe('s', () => { beforeEach((context) => context.skip()); it('skips by hook', () => {}); });
      const needDatabase = (name, t) => { if (offline) t.skip(); };
      it('skips in a helper', (t) => { needDatabase('a', t); });
      it('runs past a helper', (t) => { needDatabase(t, cursor); });
      it('skips in a called helper', function () { body.call(this); });
      it('skips in jasmine', () => { pending('why'); });`,
    subtests: `
      import { test } from 'node:test';
      test('runs with no function');
      test('runs as a parent', async (t) => {
        await t.test('skips as a child', (t) => t.skip());
        await t.test('runs as a child', () => {});
      });`,
    'type arguments': `it<Context>('runs with a type', () => {});`,
    'x and f forms': `
      xit.each([1])('skips with x', () => {});
      fit('runs with f', () => {});
      xcontext('c', () => { specify('skips in xcontext', () => {}); });
      test.concurrent.only.each([1])('runs in a chain', () => {});
      test.failing.skip('skips though failing', () => {});`,
    'other runners': `
      import check from 'ava';
      check.serial.skip('skips in ava', (t) => {});
      check.before(() => {});
      Deno.test({ name: 'skips in deno', ignore: true, fn() {} });
      Deno.test('runs in deno', () => {});
      QUnit.skip('skips in qunit', () => {});
      QUnit.test('runs in qunit', () => {});`,
    playwright: `
      import { test } from './fixtures';
      test.describe.fixme('g', () => { test('skips by fixme', async () => {}); });
      test.describe.serial('h', () => {
        test.beforeEach(async ({ isMobile }) => { test.skip(isMobile); });
        test('skips in a hook', async () => {});
      });
      test('skips by info', async ({ page }, info) => { info.skip(); });
      test('skips in a step', async () => { await test.step('s', async () => { test.skip(); }); });
      test('runs to fail', async () => { test.fail(); test.setTimeout(1); });`,
    lookalikes: `
      function check(test, it) { return test('a') && it.next(); }
      it('runs among variables', () => { for (const it of items) it.skip(1); /a/.test('b'); });`,
  }),
)('JavaScript: %s', (_, text) => expectAsNamed('a.test.ts', text));

test.each(
  Object.entries({
    munit: `class A extends munit.FunSuite {
      test("runs in munit") {}
      test("skips by ignore".ignore) {}
      test("runs to fail".fail) {}
      fixture.test("runs with a fixture") { f => f }
    }
    class B extends munit.FunSuite {
      override def munitIgnore = isWindows
      test("skips with its suite") {}
    }`,
    specs2: `class A extends Specification {
      "cart" >> {
        "runs in specs2" >> { ok }
        "skips in specs2" >> { skipped("why") }
      }
    }`,
    zio: `object A extends ZIOSpecDefault {
      def spec = suite("all")(
        test("runs in zio") { assertTrue(true) } @@ flaky,
        test("skips by aspect") { assertTrue(true) } @@ timed @@ ignore,
        suite("off")(test("skips in a suite") { assertTrue(true) }) @@ TestAspect.ignore
      )
    }`,
    utest: `object A extends TestSuite {
      val tests = Tests {
        test("group") { test("runs nested") { 1 } }
        test("runs with a dash") - { 1 }
      }
    }`,
    'Scala 3': [
      'class A extends AnyFlatSpec:',
      '  it should "runs indented" in:',
      '    assert(true)',
      '',
      '  it should "skips indented" in:',
      '    pending',
      '',
      '  "A" should "skips with a colon" ignore:',
      '    assert(true)',
      '',
      '  it should "runs in a wrapper" in supervised:',
      '    assert(true)',
      '',
      '  test("runs as a call"):',
      '    assert(true)',
      'end A',
    ].join('\n'),
  }),
)('Scala: %s', (_, text) => expectAsNamed('ASpec.scala', text));

test('TestNG', () =>
  expectAsNamed(
    'ATest.java',
    `@Test public class ATest {
      @BeforeMethod public void open() {}
      public void runs_as_a_public_method() {}
      @Test(enabled = false) public void skips_by_option() {}
      public void skips_by_throw() { throw new SkipException("later"); }
    }`,
  ));

test('JUnit methods in Scala', async () => {
  const text = 'import org.junit._\nclass A {\n  @Test def a() = 1\n  @Ignore @Test def b() = 1\n  def c() = 1\n}';
  expect(await skipsIn('A.scala', text)).toEqual({ a: false, b: true });
});

test.each([
  'import pytest\nif old:\n    pytest.skip("old", allow_module_level=True)',
  'import unittest\ndef setUpModule():\n    raise unittest.SkipTest("off")',
  'import pytest\npytestmark = []\npytestmark += [pytest.mark.skip]',
  'import pytest\npytestmark = []\npytestmark.append(pytest.mark.skip)',
  'from pytest import importorskip as need\nnumpy = need("numpy")',
  'import pytest\nmarks = pytest.mark\npytestmark = marks.skip',
  'from pytest import *\npytestmark = mark.skip',
])('a Python module is skipped whole by %j', async (head) => {
  expect(await skipsIn('test_a.py', `${head}\ndef test_a(): pass\n`)).toEqual({ test_a: true });
});

test.each([
  ['a.ts', "it.skip('a', f); it.skipIf(x)('b', f); it('c', (t) => { if (x) t.skip(); });"],
  ['a.py', '@skip\ndef test_a(): pass\n@skipIf(x)\ndef test_b(): pass\ndef test_c():\n  if x: pytest.skip()'],
  [
    'a.rs',
    '#[test] #[ignore] fn a() {} #[test] #[cfg_attr(x, ignore)] fn b() {} #[cfg_attr(x, ignore)] #[test] fn c() {}',
  ],
  [
    'a.go',
    'package a\nfunc TestA(t *T) { t.Skip() }\nfunc TestB(t *T) { if x { t.Skip() } }\nfunc TestC(t *T) { skipIfShort(t) }',
  ],
  [
    'ATest.java',
    'class ATest { @Test @Disabled void a() {} @Test @DisabledOnOs(MAC) void b() {} @Test void c() { assumeTrue(x); } }',
  ],
])('%s tells a skip with a condition from one without', async (path, text) => {
  expect((await testsIn(path, text)).map((found) => found.conditional)).toEqual([false, true, true]);
});
