import { describe, expect, it } from 'vitest';
import { outlineOf } from '../../src/languages/outline.ts';
import { fence } from '../../src/verify/fence/fence.ts';
import { vetRepair } from '../../src/verify/vet/repair.ts';
import { Sandbox } from '../support/sandbox.ts';

const listed = async (path, text) => {
  const { functions, fault } = await outlineOf(path, text);
  return [fault, functions.map(({ symbol, start, end, ccn }) => `${symbol} ${start}-${end} ${ccn}`).join(', ')];
};

describe('syntax that the grammars lack', () => {
  const AROUND = {
    ts: (code) => `async function f() {\n${code}\nif (a) b;\n}\nfunction g() {}\n`,
    py: (code) => `def f():\n    ${code}\n    if a: b\n    c\ndef g(): pass\n`,
    rs: (code) => `fn f() {\n${code}\nif a { b }\n}\nfn g() {}\n`,
    scala: (code) => `def f = {\n  ${code}\n  if (a) b\n}\ndef g = 1\n`,
  };
  it.each([
    ['tsx', '<a b="c & d" e="?f=1&g=2&">Fish & chips &amp; R&D {h & i}</a>;', 0],
    ['jsx', '<a>{b && c} this && that</a>;', 1],
    ['ts', 'await sql<Row[]>`select ${a}`;', 0],
    ['ts', 'db.query<{\n  a: B<C>;\n  d: () => void;\n}[]>`a`;', 0],
    ['ts', 'for (using x of y) {}', 1],
    ['js', 'for await (await using x of y) {} await using z = open();', 1],
    ['ts', 'class A { static accessor a = 1; accessor #b; }', 0],
    ['js', 'class A { accessor a = 1; }', 0],
    ['ts', 'const [using, b] = c; d({ using: using ? using : 1 });', 1],
    ['ts', 'interface A {\n  (a: 1): 2\n  // Generic.\n  <T>(b: T): 2\n}', 0],
    ['ts', 'String.raw`\\u00 C:\\x`;', 0],
    ['py', 'x = f"{a:=^10} {b:=>{w}}"', 0],
    ['py', 'x = (1 + # one\n2 +\n\n  len(")"))', 0],
    ['rs', 'let A {\n#[cfg(unix)]\nb,\n..\n} = c;', 0],
    ['rs', 'run((\n#[cfg(all(a, b))]\nc,\nd::<-1>,\n));', 0],
    ['scala', 'val h = x match { case Right(()) => 1 }', 1],
    ['scala', 'run(\n    x =>\n      new A {\n      },\n    extension,\n  )', 0],
    ['scala', 'forAll: (x: Int, _) =>\n    val y = x\n    y', 0],
    ['scala', 'class A @Inject() (b: B)(implicit c: C)', 0],
    ['scala', 'class A(b: B)(using Logger[IO])', 0],
    ['scala', 'val h = x\n    .y\n    .match\n      case Some(z) => z', 1],
    ['scala', 'val h = <p>{x}</p>', 0],
  ])('%s: %j', async (extension, code, paths) => {
    const end = 3 + code.split('\n').length;
    const text = (AROUND[extension] ?? AROUND.ts)(code);
    const expected = [undefined, `f 1-${end} ${2 + paths}, g ${end + 1}-${end + 1} 1`];
    expect(await listed(`a.${extension}`, text)).toEqual(expected);
    expect(await listed(`a.${extension}`, text.replaceAll('\n', '\r\n'))).toEqual(expected);
  });
});

describe('a syntax error', () => {
  it.each([
    ['ts', 'function f() {\n  const a = ((`b`, [;\n  if (a) b;\n}\nfunction g() {\n}\n'],
    ['py', 'def f():\n    a = ((b, [\n    if a: b\n    c\ndef g():\n    pass\n'],
    ['rs', 'fn f() {\n    let a = m!((b, [;\n    if a { b }\n}\nfn g() {\n}\n'],
    ['go', 'func f() {\n\ta := ((b, [{\n\tif a { b() }\n}\nfunc g() {\n}\n'],
    ['scala', 'def f = {\n  val a = ((b, [{\n  if (a) b\n}\ndef g = {\n}\n'],
  ])('costs %s one statement, which is named', async (extension, text) => {
    expect(await listed(`a.${extension}`, text)).toEqual(['line 2 does not parse', 'f 1-4 2, g 5-6 1']);
  });
});

describe('a check that could not look', () => {
  const PATH = 'test/a.test.js';
  const HEAD = "import { expect, it } from 'vitest';\nimport { price } from '../price.js';\n";
  const SOUND = "it('sound', () => {\n  expect(price(3)).toBe(3);\n});\n";
  const BROKEN = "it('broken', () => {\n  const a = 1 |> price(%);\n  expect(a).toBe(1);\n});\n";
  const TEXT = HEAD + BROKEN + SOUND;
  const rules = async (after) =>
    (await vetRepair([{ path: PATH, before: TEXT, after }])).reports.map(({ rule, line }) => `${rule} ${line}`);

  it('vets what lies clear of the error, and no test that holds it', async () => {
    expect(await rules(TEXT.replace('expect(price(3)).toBe(3);', ''))).toEqual(['assertion_removed 8']);
    expect(await rules(TEXT.replace('toBe(1)', 'toBeDefined()'))).toEqual(['unchecked 4']);
    expect(await rules(HEAD + SOUND)).toEqual(['unchecked 4']);
  });

  it('fences off new code that does not parse', async () => {
    const reports = async (before, after) =>
      (await fence([{ path: PATH, before, after }], { isTest: () => true })).violations.map(({ report }) => report);
    expect(await reports(undefined, TEXT)).toEqual([`${PATH} cannot be checked: line 4 does not parse`]);
    expect(await reports(TEXT, TEXT + BROKEN)).toEqual([`${PATH} cannot be checked: line 11 does not parse`]);
    expect(await reports(TEXT, TEXT + SOUND.replace('sound', 'new'))).toEqual([]);
  });

  it('fails the gate, the audit and vet --base', () => {
    const sandbox = Sandbox.repository({ 'price.js': 'export const price = (n) => n;\n', [PATH]: TEXT });
    expect(sandbox.json(['gate', PATH], { exit: 1 }).files).toMatchObject([
      { verdict: 'unchecked', unread: true, tests: [{ verdict: 'unchecked' }, { verdict: 'keep' }] },
    ]);
    expect(sandbox.json(['audit', '--check'], { exit: 1 }).limits).toEqual([
      { file: PATH, reason: 'Its line 4 does not parse.' },
    ]);
    const weakened = TEXT.replace('toBe(1)', 'toBeDefined()');
    sandbox.write({ [PATH]: weakened });
    expect(sandbox.json(['vet', '--base', 'HEAD'], { exit: 1 }).reports).toMatchObject([{ rule: 'unchecked' }]);
    sandbox.write({ [PATH]: `${weakened}// heal:keep reason="read by Ann"\n` });
    expect(sandbox.json(['vet', '--base', 'HEAD']).waived).toMatchObject([{ rule: 'unchecked' }]);
  });
});
