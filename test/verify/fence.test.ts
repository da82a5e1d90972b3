import { describe, expect, it } from 'vitest';
import { fence } from '../../src/verify/fence/fence.ts';
import { GO, JAVA, JS, PYTHON, RUST, SCALA, edited } from '../support/vet.ts';

const isTest = (path) => /test|Spec/.test(path);
const fenced = ([path, before], replacements) =>
  fence([{ path, before, after: edited(before, ...replacements) }], { isTest });
const IN_SUITE = `  it.each([`;
const AT_TOP = `describe('cart'`;

describe('the fence lets through', () => {
  it.each([
    ['b', JS, IN_SUITE, `  it('b', () => { expect(more()).toBe(1); });\n${IN_SUITE}`, ', open }', ', more, open }'],
    [
      'b',
      JS,
      AT_TOP,
      `const make = () => 1;\ndescribe('new', () => { beforeEach(make); it('b', () => {}); });\n${AT_TOP}`,
    ],
    [
      'test_b',
      PYTHON,
      'class CartTest',
      '@pytest.fixture\ndef shop():\n    return 1\n\ndef test_b(shop):\n    assert shop\n\nclass CartTest',
    ],
    ['test_b', PYTHON, '(0, size)\n', '(0, size)\n\n    def test_b(self):\n        self.assertTrue(f())\n'],
    [
      'TestB',
      GO,
      'func TestName',
      'func TestB(t *testing.T) { os.Getpid() }\n\nfunc TestName',
      '\t"time"',
      '\t"os"\n\t"time"',
    ],
    ['b', RUST, '    #[test]', '    #[test]\n    fn b() {}\n\n    #[test]'],
    [
      'b',
      ['lib.rs', 'fn f() {}\n'],
      '}\n',
      '}\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n    #[test]\n    fn b() { f() }\n}\n',
    ],
    [
      'b',
      JAVA,
      '  @Test',
      '  @Test\n  void b() { assertTrue(List.of(f())); }\n\n  @Test',
      'import shop',
      'import java.util.List;\nimport shop',
    ],
    ['b', JAVA, '  @Test', '  @Nested class New { @BeforeEach void open() {} @Test void b() {} }\n  @Test'],
    ['b', SCALA, '  test("adds', '  test("b") { assert(f()) }\n  test("adds'],
  ])('the new test %s, case %#', async (name, file, ...replacements) => {
    expect(await fenced(file, replacements)).toMatchObject({ violations: [], newTests: [{ file: file[0], name }] });
  });

  it('a new file with its own hooks and mocks, and a new fixture', async () => {
    const after = `vi.mock('./db');\nbeforeEach(() => {});\nit('b', () => {\n});\n`;
    expect(
      await fence(
        [
          { path: 'b.test.js', after },
          { path: 'test/fixtures/b.json', after: '1' },
        ],
        { isTest },
      ),
    ).toEqual({
      violations: [],
      newTests: [{ file: 'b.test.js', name: 'b', line: 3, endLine: 4 }],
    });
  });
});

describe('the fence stops', () => {
  it.each([
    ['existing test "adds up" was changed', JS, '[3, 4]', '[3]'],
    ['existing code `function expectTotal', JS, 'toBe(total)', 'toBeDefined()'],
    ['was changed, moved or removed', JS, AT_TOP, `describe.skip('cart'`],
    ['was changed, moved or removed', JS, `'./cart'`, `'./fake'`],
    ['would apply to existing tests', JS, IN_SUITE, `  beforeEach(() => {});\n${IN_SUITE}`],
    ['applies to the whole file', JS, IN_SUITE, `  it('b', () => { vi.mock('./cart'); });\n${IN_SUITE}`],
    ['applies to the whole file', JS, IN_SUITE, `  it.only('b', () => {});\n${IN_SUITE}`],
    ['takes the name `ceiling`', JS, IN_SUITE, `  const ceiling = 1;\n${IN_SUITE}`],
    ['runs when the file is loaded', JS, AT_TOP, `Cart.prototype.total = () => 7;\n${AT_TOP}`],
    ['not parse', JS, AT_TOP, `it('b', (;\n${AT_TOP}`],
    ['has the name of an existing test', PYTHON, 'class CartTest', 'def test_names():\n    pass\n\nclass CartTest'],
    [
      'would apply to existing tests',
      PYTHON,
      'class CartTest',
      '@pytest.fixture(autouse=True)\ndef a():\n    pass\n\nclass CartTest',
    ],
    ['takes the name `mailer`', PYTHON, 'class CartTest', '@pytest.fixture\ndef mailer():\n    pass\n\nclass CartTest'],
    ['would apply to existing tests', GO, 'func TestName', 'func TestMain(m *testing.M) {}\nfunc TestName'],
    ['would apply to existing tests', JAVA, '  @Test', '  @BeforeEach void open() {}\n  @Test'],
    ['would apply to existing tests', JAVA, '  @Test', '  @MockitoBean Till till;\n  @Test'],
    ['would apply to existing tests', JAVA, '  @Test', '  static { Cart.reset(); }\n  @Test'],
    ['takes the name `assertEquals`', JAVA, '  @Test', '  void assertEquals(Object a, Object b) {}\n  @Test'],
    ['configures the test runner', ['src/test/resources/junit-platform.properties', 'a=1\n'], '\n', '\nb=2\n'],
    ['was changed, moved or removed', RUST, 'sum()', 'product()'],
    ['lies outside the test modules', RUST, '#[cfg(test)]', 'pub fn seam() {}\n#[cfg(test)]'],
    ['is not a test file', ['src/cart.js', 'let a = 1;'], '1', '2'],
    ['configures the test runner', ['tests/conftest.py', 'a = 1\n'], '\n', '\nb = 2\n'],
    ['existing fixture or snapshot', ['test/__snapshots__/a.snap', '1'], '1', '2'],
    ['had line 2 changed', ['a_test.coffee', 'a\nb\n'], 'b', 'c'],
  ])('%s, case %#', async (words, file, ...replacements) => {
    expect((await fenced(file, replacements)).violations).toMatchObject([{ report: expect.stringContaining(words) }]);
  });

  it('a deleted file', async () => {
    expect((await fence([{ path: JS[0], before: JS[1] }], { isTest })).violations).toMatchObject([
      { report: 'cart.test.ts was deleted' },
    ]);
  });
});
