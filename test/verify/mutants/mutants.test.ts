import { describe, expect, test } from 'vitest';
import { parseFile } from '../../../src/languages/parse.ts';
import { applyMutant, mutantsOf } from '../../../src/verify/mutants/mutants.ts';
import { isOwnThrow, readSubjects } from '../../../src/verify/mutants/subject.ts';
import { SPECIMENS } from '../../support/specimens.ts';

const described = async (file, text, lines) =>
  (await mutantsOf(file, text, lines)).map(({ description }) => description);

describe.each(Object.entries(SPECIMENS))('%s', (file, text) => {
  test('has a mutant of every kind', async () => {
    const kinds = new Set((await mutantsOf(file, text)).map(({ kind }) => kind));
    expect([...kinds].sort()).toEqual(['boundary', 'condition', 'error', 'literal', 'operator', 'return', 'statement']);
  });

  test('every mutant and the canary differ from the source, and parse', async () => {
    const { subjects, canary } = await readSubjects(file, text, [[1, Infinity]]);
    for (const changed of [canary, ...subjects[0].mutants.map((mutant) => applyMutant(text, mutant))]) {
      expect(changed).not.toBe(text);
      expect((await parseFile(file, changed)).root.hasError, changed).toBe(false);
    }
  });

  test('leaves logging alone, with the condition that only leads to it', async () => {
    expect((await described(file, text)).join('\n')).not.toMatch(/9000|dear/);
  });
});

test('a range gets only its own mutants, each with the expression around it', async () => {
  const text = 'const a = 1;\nfunction f(n) {\n  return n < 0;\n}\n';
  expect(await described('a.js', text, [2, 4])).toEqual([
    '`undefined` is returned for `n < 0`',
    '`n < 0` becomes `n <= 0`',
    '`n < 0` becomes `n >= 0`',
    '`n < 0` becomes `n < 1`',
  ]);
});

test('a loop without a condition has none to force', async () => {
  expect(await described('a.js', 'function f() {\n  for (;;) break;\n}\n', [2, 2])).not.toContainEqual(
    expect.stringContaining('`false`'),
  );
});

test('a file without a grammar has no list of mutants', async () => {
  expect(await mutantsOf('a.c', 'int f() { return 1 + 2; }')).toBeUndefined();
});

test.each([
  [
    'a.ts',
    "import x from 'x';\ntype A = 'a' | 1;\nfunction f(a: 'b'): void { 'use strict'; }\nconst o = { 'k': require('y') };",
  ],
  ['a.py', 'def f(a: "int" = None):\n    """One."""\n'],
  ['a.rs', '#[cfg(test)]\nmod tests {\n    #[test]\n    fn t() { assert!(1 < 2); }\n}\n'],
])('types, imports, documentation and tests in %s are left alone', async (file, text) => {
  expect(await described(file, text)).toEqual([]);
});

test('only what steers a loop that could go on for ever is marked', async () => {
  const text =
    'function f(n, all) {\nwhile (n) n -= k;\nfor (const x of all) t += x;\nfor (let i = k; i; i++)\nt += i;\n}';
  const marked = (await mutantsOf('a.js', text))
    .filter(({ kind }) => kind === 'operator')
    .map(({ line, mayHang }) => [line, mayHang]);
  expect(marked).toEqual([
    [2, true],
    [3, false],
    [4, true],
    [5, false],
  ]);
});

test("a throw is still the target's own after a mutant has joined the lines above it", async () => {
  const text = 'function f(a, b) {\n  if (a &&\n    b) {\n    throw new Error(a);\n  }\n  return a.b;\n}\n';
  const [subject] = (await readSubjects('a.js', text, [[1, 7]])).subjects;
  const mutant = subject.mutants.find(({ replacement }) => replacement === 'true');
  expect([3, 4, 5].map((line) => isOwnThrow(subject, mutant, line))).toEqual([true, false, false]);
});

test.each([
  [
    'def f(a):\n    """Doc."""\n    return a\n',
    'def f(a):\n    """Doc."""\n    raise RuntimeError("heal canary")\n    return a\n',
  ],
  ['def f(a): return a\n', 'def f(a): raise RuntimeError("heal canary"); return a\n'],
])('the canary of %j is its first statement', async (text, expected) => {
  expect((await readSubjects('a.py', text, [[1, 9]])).canary).toBe(expected);
});

test('a Rust variant becomes another, but not in a pattern', async () => {
  const changes = (await described('shop.rs', SPECIMENS['shop.rs'])).filter((text) => /^`(std|Tier)/.test(text));
  expect(changes).toEqual([
    '`std::cmp::Ordering::Less` becomes `std::cmp::Ordering::Greater`',
    '`std::cmp::Ordering::Equal` is returned for `a.cmp(&b)`',
    '`Tier::Gold` becomes `Tier::Plain`',
    '`Tier::Plain` becomes `Tier::Gold`',
  ]);
});
