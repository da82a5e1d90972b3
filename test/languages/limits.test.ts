import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outlineOf } from '../../src/languages/outline.ts';
import { parseFile } from '../../src/languages/parse.ts';
import { Sandbox } from '../support/sandbox.ts';
import { sample } from './samples.ts';

const nested = (open, middle, close, depth = 3000) => open.repeat(depth) + middle + close.repeat(depth);

test.each(
  [
    ['a.js', nested('function a() {', '', '}'), 'nest more than 200 deep'],
    ['a.js', nested("describe('a', () => {", '', '})', 300), 'nest more than 200 deep'],
    ['a.rs', nested('mod a {', '#[test] fn a() {}', '}'), 'nest more than 200 deep'],
    ['a.rs', `use ${nested('a::{', 'a', '}')};`, 'nest more than 200 deep'],
    ['A.scala', nested('object a {', '', '}', 250), 'nest more than 200 deep'],
    ['a.go', '/'.repeat(2 ** 21 + 1), 'larger than 2 MB'],
    ['a.ts', 'G\0\uFFFD\0', 'not text'],
  ].map(([path, text, reason]) => ({ path, text, reason })),
)('$path is refused: $reason', async ({ path, text, reason }) => {
  await expect(outlineOf(path, text)).rejects.toMatchObject({
    code: 'syntax_limit',
    reason: expect.stringContaining(reason),
  });
});

test.each([
  ['a.js', `it('a', (t) => { ${nested('f(() => ', 't.skip()', ')')} })`],
  ['a.py', `def test_a():\n  ${nested('f(', 'pytest.skip()', ')')}`],
  ['a.py', `a = [${'a, '.repeat(200)} pytest.mark.skip]\n@a\ndef test_a(): pass`],
  ['a.go', `package a\nfunc TestA(t *T) { ${nested('func() {', 't.Skip()', '}()')} }`],
  ['a.rs', `#[test] #[ignore] fn a() { ${'if a {} else '.repeat(3000)} {} }`],
])('deep or circular expressions are read in %s', async (path, text) => {
  expect((await outlineOf(path, text)).tests).toEqual({ total: 1, skipped: 1 });
});

test('what parses is used, and the first line that does not is named', async () => {
  const { functions, fault } = await outlineOf('a.js', 'function a() {}\n\nconst = ) ;\n\nfunction b() {}\n');
  expect([fault, functions.map(({ symbol }) => symbol)]).toEqual(['line 3 does not parse', ['a', 'b']]);
});

test.each([
  ['a.py', 'python'],
  ['a.go', 'go'],
  ['a.rs', 'rust'],
  ['A.scala', 'scala'],
  ['a.tsx', 'rust'],
  ['a.js', 'scala'],
])('damaged text in %s gives a sound tree and outline', async (path, name) => {
  const whole = sample(name);
  const place = fc.nat(whole.length);
  const damage = fc.tuple(place, fc.nat(600), fc.string({ unit: 'binary', maxLength: 3 }), place);
  const property = fc.asyncProperty(damage, async ([from, length, noise, resume]) => {
    const text = whole.slice(from, from + length) + noise + whole.slice(resume, resume + length);
    const { functions } = await outlineOf(path, text);
    expect(new Set(functions.map(({ symbol }) => symbol)).size).toBe(functions.length);
    expect(functions.filter(({ start, end }) => end < start || end > text.split('\n').length)).toEqual([]);
    const { root } = await parseFile(path, text);
    const parents = new Map([[root, null]]);
    for (const [node] of parents) for (const child of node.children) parents.set(child, node);
    const strays = [...parents.keys()].reverse().filter((node) => node.parent !== parents.get(node));
    expect(strays.map(({ type }) => type)).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

test('a new process reads a first file that holds a single function', () => {
  const { files } = Sandbox.repository({ 'a.js': 'f(() => 1);' }).json(['metrics']);
  expect(files).toMatchObject([{ path: 'a.js', role: 'source' }]);
});

test("a Python source's test_ function is no test, and a Rust source's test is", () => {
  const sources = { 'src/db.py': 'def test_connection(): pass\n', 'src/lib.rs': '#[test]\nfn a() {}\n' };
  const { files } = Sandbox.repository(sources).json(['metrics']);
  expect(files.map(({ tests }) => tests?.total)).toEqual([undefined, 1]);
});
