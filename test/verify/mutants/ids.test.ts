import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mutantsOf } from '../../../src/verify/mutants/mutants.ts';
import { SPECIMENS } from '../../support/specimens.ts';

/** Each language's comment, and a function of a given name that returns an expression. */
const LANGUAGES = {
  'shop.ts': ['//', (name, value) => `function ${name}(sum) {\n  return ${value};\n}\n`],
  'shop.py': ['#', (name, value) => `def ${name}(sum):\n    return ${value}\n`],
  'shop.go': ['//', (name, value) => `func ${name}(sum int) bool {\n\treturn ${value}\n}\n`],
  'shop.rs': ['//', (name, value) => `fn ${name}(sum: i32) -> bool {\n    ${value}\n}\n`],
  'Shop.java': ['//', (name, value) => `class A {\n  boolean ${name}(int sum) {\n    return ${value};\n  }\n}\n`],
  'Shop.scala': ['//', (name, value) => `def ${name}(sum: Int): Boolean = {\n  ${value}\n}\n`],
};

const squeezed = (code) => code.replace(/(\/\/|#) note.*|\s/g, '');

/** What each id stands for. */
async function faultsOf(file, text, lines) {
  const mutants = await mutantsOf(file, text, lines);
  const faults = mutants.map(({ id, start, end, replacement }) => [
    id,
    squeezed(`${text.slice(start, end)}\n→${replacement}`),
  ]);
  expect(new Set(mutants.map(({ id }) => id)).size).toBe(mutants.length);
  return Object.fromEntries(faults);
}

describe.each(Object.entries(SPECIMENS))('%s', (file, specimen) => {
  const [comment, declare] = LANGUAGES[file];
  const layouts = [
    (line) => `\n${line}`,
    (line) => `${line} ${comment} note 1 < 2`,
    (line) => `${comment} note\n${line}`,
    (line) => line.replace(/ (<|==|\+=|-) /g, '  $1   '),
  ];
  const neighbours = fc
    .array(
      fc.tuple(fc.constantFrom('total', 'Total', 'other'), fc.constantFrom('sum < 0', 'sum == 0', 'sum - 5 > 1')),
      { maxLength: 3 },
    )
    .map((list) => list.map(([name, value]) => declare(name, value)).join(''));
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...layouts)), { maxLength: 12 });

  test('ids are unique, and outlast other functions, comments and layout', async () => {
    const before = await faultsOf(file, specimen);
    const [, head, code] = /^(package.*?\)\n)?(.*)$/s.exec(specimen);
    const property = fc.asyncProperty(neighbours, neighbours, edits, async (above, below, changes) => {
      const lines = code.split('\n');
      for (const [at, change] of changes) lines[at % lines.length] = change(lines[at % lines.length]);
      expect(await faultsOf(file, `${head ?? ''}${above}${lines.join('\n')}\n${below}`)).toMatchObject(before);
    });
    await fc.assert(property, { seed: 4, numRuns: 15 });
  });

  test('an id does not depend on the lines that are asked for', async () => {
    const text = specimen + declare('other', 'sum < 0').repeat(2);
    const byLine = {};
    for (let line = 1; line <= text.split('\n').length; line++)
      Object.assign(byLine, await faultsOf(file, text, [line, line]));
    expect(byLine).toEqual(await faultsOf(file, text));
  });
});

const idsOf = async (text, lines, file = 'a.js') => (await mutantsOf(file, text, lines)).map(({ id }) => id);

test.each([
  ['a new statement in the function', 'function f(a) {\n  g(a < 1);\n}', 'function f(a) { g(a < 2);\n  g(a < 1);\n}'],
  ['a formatter', 'function f(a) {\n  g(a < 1, "x")\n}', "function f(a,) {\n  g((a<1), 'x',);\n}"],
  ['a new member of the class', 'class A {\n  size = 1;\n}', 'class A { top = 1; m() { return 1; }\n  size = 1;\n}'],
  ['an earlier callback', 'on(() => {\n  g(1);\n});', 'on(() => { g(2); }); on(() => {\n  g(1);\n});'],
  [
    'an edit to an inner function',
    'function f() { function g() { h(1); }\n  h(1);\n}',
    'function f() { function g() {}\n  h(1);\n}',
  ],
])('ids outlast %s', async (_, before, after) => {
  const ids = await idsOf(before, [2, 2]);
  expect(ids).not.toEqual([]);
  expect(await idsOf(after, [2, 2])).toEqual(ids);
});

test('another statement, function or file has other ids', async () => {
  const text = 'function f(a) { return a < 1; }';
  const others = [idsOf(text.replace('1', '2')), idsOf(text.replace('f(', 'g(')), idsOf(text, undefined, 'b.js')];
  const ids = (await Promise.all([idsOf(text), ...others])).flat();
  expect(ids.length).toBeGreaterThan(4);
  expect(new Set(ids).size).toBe(ids.length);
});
