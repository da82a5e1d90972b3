import fc from 'fast-check';
import { format } from 'prettier';
import { expect, it } from 'vitest';
import { vetRepair } from '../../../src/verify/vet/repair.ts';
import { GO, JAVA, JS, PYTHON, RUST, SCALA, edited } from '../../support/vet.ts';

const verdictOf = async (path, before, after, category) =>
  (await vetRepair([{ path, before, after }], { category })).verdict;

const style = fc.record({
  printWidth: fc.integer({ min: 10, max: 140 }),
  singleQuote: fc.boolean(),
  semi: fc.boolean(),
  useTabs: fc.boolean(),
  trailingComma: fc.constantFrom('all', 'none'),
  endOfLine: fc.constantFrom('lf', 'crlf'),
});

it('gives the same verdict however a formatter lays out either side', async () => {
  const edits = fc.constantFrom(
    ['accept', '= 20', '= 30'],
    ['needs_human', `'up'`, `'down'`],
    ['reject', '[3, 4]', '[3]'],
  );
  const property = fc.asyncProperty(edits, style, style, async ([verdict, ...replacement], first, second) => {
    const before = await format(JS[1], { ...first, parser: 'typescript' });
    const after = await format(edited(JS[1], ...replacement), { ...second, parser: 'typescript' });
    expect(await verdictOf(JS[0], before, after)).toBe(verdict);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

it('sees no change in spaces, line breaks and comments inside brackets', async () => {
  const property = fc.asyncProperty(
    fc.constantFrom(JS, PYTHON, GO, RUST, SCALA, JAVA),
    fc.infiniteStream(fc.nat(3)),
    async ([path, text], choices) => {
      const comment = path.endsWith('.py') ? '# 1' : '// 1';
      const gap = () => ['', '  ', '\n        ', ` ${comment}\n        `][choices.next().value];
      const after = text.replace(/"[^"\n]*"|'[^'\n]*'|^(from|\tfor) .*|#\[.*|(\((?!\))|, )/gm, (match, _, opening) =>
        opening ? match + gap() : match,
      );
      expect(await verdictOf(path, text, after)).toBe('accept');
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 50 });
});

const STYLES = [
  ['a.test.js', (value) => `it('a', () => { expect(f()).toEqual({ a: [${value}] }); });`],
  ['a.test.js', (value) => `const timeout = ${value};\nit('a', () => { assert.equal(f(), timeout); });`],
  ['a.test.js', (value) => `it('a', () => { f().should.have.property('a', ${value}); });`],
  ['a.test.js', (value) => `it('a', (done) => { request(app).get('/').expect(${value}, done); });`],
  ['a.test.js', (value) => `test('a', (t) => { t.is(f(), ${value}); });`],
  ['a.test.js', (value) => `it('a', () => { if (f() !== ${value}) throw new Error(); });`],
  ['a.test.js', (value) => `it('a', () => { same(f(), ${value}); });`],
  [
    'a.test.js',
    (value) => `it('a', () => { const url = ${value}; same(f(), url); });\nfunction same(a, b) { expect(a).toBe(b); }`,
  ],
  ['test_a.py', (value) => `def test_a():\n    assert ${value} == f()\n`],
  ['test_a.py', (value) => `def test_a():\n    port = ${value}\n    assert f() == port\n`],
  ['a_test.go', (value) => `package a\nfunc TestA(t *testing.T) { if f() != ${value} { t.Fail() } }`],
  ['a.rs', (value) => `#[test]\nfn a() { assert_eq!(f(), Some(${value})); }`],
  ['ATest.java', (value) => `class ATest { @Test void a() { assertEquals(${value}, f()); } }`],
  ['ASpec.scala', (value) => `class ASpec extends AnyFlatSpec { "A" should "b" in { f() should be (${value}) } }`],
];

it('never accepts another expected literal', async () => {
  const literal = fc.oneof(fc.nat().map(String), fc.stringMatching(/^[\w ,;()]{0,6}$/).map(JSON.stringify));
  const values = fc.uniqueArray(literal, { minLength: 2, maxLength: 2 });
  const category = fc.constantFrom('import', 'timeout', 'stale-selector', undefined);
  const property = fc.asyncProperty(
    fc.constantFrom(...STYLES),
    values,
    category,
    async ([path, write], [a, b], failure) => {
      const { reports } = await vetRepair([{ path, before: write(a), after: write(b) }], { category: failure });
      expect(reports.filter(({ rule }) => rule !== 'unchecked')).not.toEqual([]);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 200 });
});
