import { describe, expect, test } from 'vitest';
import { Undoer, fixCommits } from '../../src/history/undo/past-fixes.ts';
import { randomSource } from '../support/random.ts';
import { Sandbox } from '../support/sandbox.ts';

/** Today's text with the fix undone: null when it is gone, and undefined when it is no fix. */
async function undone(file, [broken, fixed, today = fixed]) {
  const repo = Sandbox.repository({ [file]: broken });
  repo.commit({ [file]: fixed }, 'Fix a bug');
  repo.write({ [file]: today });
  const fix = await new Undoer(repo.root, [file]).undo((await fixCommits(repo.root))[0]);
  return fix && (fix.files[0]?.undone ?? null);
}

const squeezed = (text) => text?.replace(/\s+/g, ' ').trim();

describe('a fix is carried', () => {
  test.each([
    [
      'across a new layout, quotes and types',
      'a.ts',
      "function f(a) { return a.split(',') }",
      "function f(a) { return a.split(',', 2) }",
      'function f(a: string): string[] {\n  return a.split(",", 2);\n}',
      'function f(a: string): string[] { return a.split(","); }',
    ],
    [
      'across a renamed variable',
      'a.js',
      'function f(list) { return list[list.length]; }',
      'function f(list) { return list.at(-1) ?? null; }',
      'function f(items) { return items.at(-1) ?? null; }',
      'function f(items) { return items[items.length]; }',
    ],
    [
      'into a block that was added around it',
      'a.py',
      'def f(a):\n    return a.strip() + "x"\n',
      'def f(a):\n    return a.lstrip() + "x"\n',
      'def f(a):\n    try:\n        return a.lstrip() + "x"\n    except E:\n        return None\n',
      'def f(a): try: return a.strip() + "x" except E: return None',
    ],
    [
      'out of braces that were added',
      'a.js',
      'function f(a) { if (a) return one(a); }',
      'function f(a) { if (a) return two(a); }',
      'function f(a) { if (a) { log(a); return two(a); } }',
      'function f(a) { if (a) { log(a); return one(a); } }',
    ],
    [
      'with the import that the old code needs, and leaves a helper that later code uses',
      'a.py',
      'import re\n\ndef f(a):\n    return re.escape(a)\n',
      'def quote(a):\n    return a\n\ndef f(a):\n    return quote(a)\n',
      'def quote(a):\n    return a\n\ndef f(a):\n    return quote(a)\n\ndef g(b):\n    return quote(b)\n',
      'import re def quote(a): return a def f(a): return re.escape(a) def g(b): return quote(b)',
    ],
    [
      'when it added a method',
      'a.py',
      'class A:\n    def a(self):\n        pass\n',
      'class A:\n    def a(self):\n        pass\n    def __len__(self):\n        return 0\n',
      undefined,
      'class A: def a(self): pass',
    ],
  ])('%s', async (_, file, broken, fixed, today, expected) => {
    expect(squeezed(await undone(file, [broken, fixed, today]))).toBe(expected);
  });
});

test('a fix whose code was rewritten is gone', async () => {
  const versions = ['return a > 1', 'return a >= 1', 'return lookUp(table)'].map(
    (body) => `function f(a) { ${body}; }`,
  );
  expect(await undone('a.js', versions)).toBeNull();
});

test.each([
  [
    'a.ts',
    'function f(a) { return a; }',
    "import type { A } from './a';\n/** Same. */\nfunction f(a?: A): A {\n  return a as A;\n}",
  ],
  [
    'a.py',
    'def f(a, b=1):\n    return a\n',
    'from typing import Any\n\ndef f(a: Any, b: int = 1) -> Any:\n    """Same."""\n    return (a)\n',
  ],
])('comments, types and layout are no fix in %s', async (file, broken, fixed) => {
  expect(await undone(file, [broken, fixed])).toBeUndefined();
});

test('undoing a fix keeps every later edit to other statements', async () => {
  const { below } = randomSource(Number(process.env.HEAL_SEED ?? 1));
  const repo = Sandbox.repository();
  const textOf = (lines) =>
    `def f(a):\n    begin()\n${lines.flatMap((line) => (line ? `    ${line}\n` : [])).join('')}    end()\n`;
  const versionOf = (at) =>
    [`step${at}(a, ${at})`, `step${at}(a + 1, ${at})`, `if a.ok${at}:\n        other${at}(${at})`, ''][below(4)];
  const cases = Array.from({ length: 40 }, () => {
    const broken = Array.from({ length: 6 }, (_, at) => versionOf(at));
    const [mended, edited] = [below(3), 3 + below(3)];
    const fixed = broken.with(mended, broken[mended] ? versionOf(mended) : `guard(a, ${mended})`);
    const later = (lines, edit) => textOf(lines.with(edited, edit));
    const edit = versionOf(edited);
    return { broken: textOf(broken), fixed: textOf(fixed), today: later(fixed, edit), expected: later(broken, edit) };
  }).filter(({ broken, fixed }) => broken !== fixed);
  const filesOf = (key, some) => Object.fromEntries(some.map((each) => [`m${cases.indexOf(each)}.py`, each[key]]));
  repo.commit(filesOf('broken', cases));
  for (let at = 0; at < cases.length; at += 10) repo.commit(filesOf('fixed', cases.slice(at, at + 10)), 'Fix bugs');
  repo.write(filesOf('today', cases));
  const undoer = new Undoer(repo.root, Object.keys(filesOf('today', cases)));
  const fixes = await Promise.all((await fixCommits(repo.root)).map((commit) => undoer.undo(commit)));
  const found = fixes.flatMap(({ files }) => files.map(({ file, undone: text }) => [file, squeezed(text)]));
  const expected = Object.entries(filesOf('expected', cases)).map(([file, text]) => [file, squeezed(text)]);
  expect(Object.fromEntries(found)).toEqual(Object.fromEntries(expected));
});
