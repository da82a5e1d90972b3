import { expect, it } from 'vitest';
import { recordFinder } from '../../src/compare/diff/statements.ts';

/** Each line begins with the line that it counts with, or a dash. A line that names itself has a record. */
const SAMPLES = {
  'a.py': `1 def f(n):
-     """Words
-     and more."""
4     if (n and
4             g(n)):
6         return dict(
-             # why
6             text="""
6 # no comment
6 """,
6         )
-     else:
-         h(  # pragma: no cover
-             n)`,
  'a.ts': `- function f(
-   n: number,
- ) {
5   const total =
5     g(n)
5       .h();
7   later(() => {
8     k(
8       n);
7   }, 500);
- }
- interface Shape {
-   side: number;
- }`,
  'a.go': `- package a
2 func f() {
3 	g(
3 		1,
3 	)
- }`,
  'a.rs': `1 fn f() {
2     g()
2         .h(1);
-     #[cfg(windows)]
-     k();
- }`,
  'A.scala': `- object A {
2   val x = g(
2     1)
- }`,
  'A.java': `- class A {
2   int x = g(
-     // why
2     1)
2     .h();
-   int y;
- }`,
};

it.each(Object.entries(SAMPLES))('a line of %s counts with its statement', async (file, sample) => {
  const expected = sample.split('\n').map((line) => parseInt(line) || undefined);
  const recorded = new Set(expected.filter((record, at) => record === at + 1));
  const recordOf = await recordFinder(file, sample.replace(/^\S+ /gm, ''), recorded);
  expect(expected.map((_, at) => recordOf(at + 1))).toEqual(expected);
});
