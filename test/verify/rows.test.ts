import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fence } from '../../src/verify/fence/fence.ts';
import { findCards } from '../../src/verify/proof/card.ts';
import { cutTests } from '../../src/verify/surgery/cut.ts';

const path = 'a_test.go';
const OLD = '\t\t{"old", 1},\n';
const withRows = (rows, run = 't.Run(tt.name, func(t *testing.T) { check(t, tt.n) })') =>
  `package a\n\nfunc TestA(t *testing.T) {\n\ttests := []struct {\n\t\tname string\n\t\tn    int\n\t}{\n${rows}\t}\n\tfor _, tt := range tests {\n\t\t${run}\n\t}\n}\n`;
const fenced = (after, before = withRows(OLD)) => fence([{ path, before, after }], { isTest: () => true });

it('a row at the end of a table is a new test, under the name that go test gives it', async () => {
  expect(
    await fenced(withRows(`${OLD}\t\t// Why.\n\t\t{"no items", 0},\n\t\t{\n\t\t\tname: "two",\n\t\t},\n`)),
  ).toEqual({
    violations: [],
    newTests: [
      { file: path, name: 'no_items', line: 10, endLine: 10 },
      { file: path, name: 'two', line: 11, endLine: 13 },
    ],
  });
});

it.each([
  ['stands before the old ones', withRows(`\t\t{"new", 2},\n${OLD}`)],
  ['comes with a change to an old one', withRows('\t\t{"old", 3},\n\t\t{"new", 2},\n')],
  ['comes with a change to the loop', withRows(`${OLD}\t\t{"new", 2},\n`, 't.Run(tt.name, func(t *testing.T) {})')],
  ['calls something', withRows(`${OLD}\t\t{"new", reset()},\n`)],
  ['has the name of an old one', withRows(OLD + OLD)],
  ['has a name that its text does not show', withRows(`${OLD}\t\t{title, 2},\n`)],
])('a row is refused that %s', async (_, after) => {
  expect((await fenced(after)).violations).toHaveLength(1);
});

it('a row is refused where the runner cannot tell it from the others', async () => {
  const [before, after] = [OLD, `${OLD}\t\t{"new", 2},\n`].map((rows) => withRows(rows, 'check(t, tt.n)'));
  expect((await fenced(after, before)).violations).toHaveLength(1);
});

it('cutting any of the new rows leaves the table as if it had only the others', async () => {
  const rowsOf = (ids) => withRows(OLD + ids.map((n) => `\t\t// About ${n}.\n\t\t{"r${n}", ${n}},\n`).join(''));
  const all = [0, 1, 2, 3];
  const property = fc.asyncProperty(fc.subarray(all, { minLength: 1 }), async (kept) => {
    const lines = all.filter((n) => !kept.includes(n)).map((n) => 10 + 2 * n);
    expect(await cutTests({ path, before: withRows(OLD), after: rowsOf(all) }, lines)).toBe(rowsOf(kept));
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

it("a row's card belongs to the table's test", async () => {
  const text = withRows(`${OLD}\t\t// Fails when \`a\` becomes \`b\` in F.\n\t\t{"new", 2},\n`);
  expect((await findCards(path, text)).map(({ test }) => test?.name)).toEqual(['TestA']);
});
