import { expect, test } from 'vitest';
import { unskipped } from '../../src/drain/skips/unskip.ts';
import { declaredTests } from '../../src/languages/declared-tests.ts';

test.for([
  ['a.test.js', "it.skip('a', () => {});", "it('a', () => {});"],
  ['a.test.js', "xit('a', () => {});", "it('a', () => {});"],
  ['a.test.js', "test.skip.each([1])('a', (n) => {});", "test.each([1])('a', (n) => {});"],
  ['a.test.js', "describe.skip('s', () => { xit('a', () => {}); });", "describe('s', () => { it('a', () => {}); });"],
  ['a.test.js', "test('a', { skip: 'slow' }, () => {});", "test('a', () => {});"],
  ['a.test.js', "test('a', { timeout: 5, skip: true }, () => {});", "test('a', { timeout: 5 }, () => {});"],
  [
    'a.test.js',
    "it('a', function () {\r\n  this.skip(); // later\r\n  go();\r\n});",
    "it('a', function () {\r\n  go();\r\n});",
  ],
  ['test_a.py', '@pytest.mark.skip(reason="x")\n@slow\ndef test_a():\n    go()\n', '@slow\ndef test_a():\n    go()\n'],
  ['test_a.py', 'def test_a():\n    pytest.skip("x")\n    go()\n', 'def test_a():\n    go()\n'],
  ['test_a.py', 'pytestmark = pytest.mark.skip\ndef test_a():\n    go()\n', 'def test_a():\n    go()\n'],
  [
    'a_test.go',
    'package a\nfunc TestA(t *testing.T) {\n\tt.Skip("x")\n\trun()\n}\n',
    'package a\nfunc TestA(t *testing.T) {\n\trun()\n}\n',
  ],
  ['tests/a.rs', '#[test]\n#[ignore = "x"]\nfn a() { go(); }\n', '#[test]\nfn a() { go(); }\n'],
  [
    'ATest.java',
    'class ATest {\n  @Disabled("x")\n  @Test\n  void a() { go(); }\n}\n',
    'class ATest {\n  @Test\n  void a() { go(); }\n}\n',
  ],
  ['ATest.java', 'class ATest { @Test(enabled = false) void a() {} }', 'class ATest { @Test void a() {} }'],
  ['tests/a.rs', '#[ignore] #[test] fn a() { go(); }\n', '#[test] fn a() { go(); }\n'],
  [
    'ASpec.scala',
    'class ASpec extends AnyFunSuite { ignore("a") { go() } }',
    'class ASpec extends AnyFunSuite { test("a") { go() } }',
  ],
  [
    'test_a.py',
    'pytestmark = [pytest.mark.skip, slow]\ndef test_a():\n    go()\n',
    'pytestmark = [slow]\ndef test_a():\n    go()\n',
  ],
  ['test_a.py', '@pytest.mark.parametrize("n", [])\ndef test_a(n):\n    go()\n', undefined],
])('takes only the marker off in %s: %s', async ([file, before, after]) => {
  const [skipped] = await declaredTests(file, before);
  expect(skipped.skipped).toBe(true);
  expect(await unskipped(file, before, skipped)).toBe(after);
});
