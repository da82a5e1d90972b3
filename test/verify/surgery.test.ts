import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readTestCode } from '../../src/languages/edits/test-code.ts';
import { fence } from '../../src/verify/fence/fence.ts';
import { commentAbove } from '../../src/verify/surgery/comment.ts';
import { cutTests } from '../../src/verify/surgery/cut.ts';

const each = (ids, write, gap = '') => ids.map(write).join(gap);

/** Test n has a comment, a helper and an import of its own. */
const FILES = {
  'a.test.ts': (ids) =>
    `import { ${each(ids, (n) => `f${n}`, ', ')} } from './a';\n\n${each(ids, (n) => `const h${n} = () => f${n}('é😀');\n\n`)}describe('a', () => {\n${each(ids, (n) => `  // About ${n}.\n  it('t${n}', () => {\n    expect(h${n}()).toBe(${n});\n  });\n`, '\n')}});\n`,
  'test_a.py': (ids) =>
    `import pytest\n${each(ids, (n) => `from m${n} import f${n}\n`)}${each(ids, (n) => `\n\n@pytest.fixture\ndef h${n}():\n    return f${n}()\n`)}\n\nclass TestA:\n${each(ids, (n) => `    # About ${n}.\n    @pytest.mark.slow\n    def test_${n}(self, h${n}):\n        assert h${n} == ${n}\n`, '\n')}`,
  'a_test.go': (ids) =>
    `package a\n\nimport (\n${each(ids, (n) => `\t"x/p${n}"\n`)}\t"testing"\n)\n${each(ids, (n) => `\nfunc h${n}() int { return p${n}.F() }\n\n// About ${n}.\nfunc Test${n}(t *testing.T) {\n\th${n}()\n}\n`)}`,
  'test.rs': (ids) =>
    `#[cfg(test)]\nmod tests {\n    use super::{${each(ids, (n) => `f${n}`, ', ')}};\n${each(ids, (n) => `\n    fn h${n}() -> u8 { f${n}() }\n\n    // About ${n}.\n    #[test]\n    fn t${n}() {\n        assert_eq!(h${n}(), ${n});\n    }\n`)}}\n`,
  'ATest.java': (ids) =>
    `package a;\n\n${each(ids, (n) => `import b.F${n};\n`)}import org.junit.Test;\n\nclass ATest {\n${each(ids, (n) => `  int h${n}() { return F${n}.of(); }\n\n  // About ${n}.\n  @Test\n  void t${n}() {\n    assert h${n}() == ${n};\n  }\n`, '\n')}}\n`,
  'ASpec.scala': (ids) =>
    `${each(ids, (n) => `import a.f${n}\n`)}\nclass ASpec extends AnyFunSuite {\n${each(ids, (n) => `  def h${n} = f${n}()\n\n  // About ${n}.\n  test("t${n}") {\n    assert(h${n} == ${n})\n  }\n`, '\n')}}\n`,
};
const paths = fc.constantFrom(...Object.keys(FILES));
const newTestsOf = async (change) => (await fence([change], { isTest: () => true })).newTests;

it('leaves the file as if the cut tests had never been written', async () => {
  const fates = fc.array(fc.constantFrom('old', 'kept', 'cut'), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(paths, fates, fc.constantFrom('\n', '\r\n'), async (path, fate, lineEnd) => {
    const write = (...wanted) => {
      const ids = [...fate.keys()].filter((n) => wanted.includes(fate[n]));
      return ids.length > 0 ? FILES[path](ids).replaceAll('\n', lineEnd) : undefined;
    };
    fc.pre(fate.includes('cut'));
    const change = { path, before: write('old'), after: write('old', 'kept', 'cut') };
    const lines = (await newTestsOf(change)).filter(({ name }) => fate[name.at(-1)] === 'cut').map(({ line }) => line);
    expect(await cutTests(change, lines)).toBe(fate.includes('kept') ? write('old', 'kept') : undefined);
  });
  await fc.assert(property, { seed: 4, numRuns: 150 });
});

it('keeps a helper that another test uses, and drops a suite that is left empty', async () => {
  const kept = `const shared = 1;\nit('a', () => f(shared));\n`;
  const after = `${kept}describe('s', () => {\n  beforeEach(f);\n  it('b', () => f(shared));\n});\n`;
  expect(await cutTests({ path: 'a.test.js', after }, [5])).toBe(kept);
});

it('never cuts an existing test', async () => {
  const before = `it('a', () => {});\n`;
  const after = `${before}it('b', () => {});\n`;
  expect(await cutTests({ path: 'a.test.js', before, after }, [1])).toBe(after);
});

it('adds only comment lines, whatever the comment says', async () => {
  const words = fc.array(
    fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('\n', '\u2028', '*/', '\\', 'heal:keep')),
    { maxLength: 30 },
  );
  const property = fc.asyncProperty(paths, words, async (path, parts) => {
    const text = FILES[path]([1, 2]);
    const [, { line }] = await newTestsOf({ path, after: text });
    const commented = await commentAbove(path, text, [{ line, comment: `Card: ${parts.join('')}` }]);
    const withoutComments = (source) => source.replace(/^\s*(\/\/|#) .*\n/gm, '');
    expect(withoutComments(commented)).toBe(withoutComments(text));
    expect(commented).toMatch(/About 2\.\n\s*(\/\/|#) Card:/);
    expect(commented).not.toContain('heal:keep');
    expect((await readTestCode(path, commented)).unread).toEqual([]);
  });
  await fc.assert(property, { seed: 5, numRuns: 50 });
});
