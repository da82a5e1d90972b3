import { expect, test } from 'vitest';
import { readPlan } from '../../src/drain/tdd/plan.ts';
import { declaredFunctions, mayHoldStubs } from '../../src/languages/authoring/stubs.ts';
import { fitOf } from '../../src/drain/choose/fit.ts';
import { Sandbox } from '../support/sandbox.ts';

test.for([
  ['a.ts', "function a(n: number): number { throw new Error('Not implemented'); }", true],
  ['a.js', 'const a = (n) => {\n  // TODO\n};', true],
  ['a.py', 'def a(n):\n    """Doubles."""\n    raise NotImplementedError\n', true],
  ['a.py', 'def a(n):\n    ...\n', true],
  ['a.go', 'package a\nfunc A() int {\n\tpanic("not implemented")\n}\n', true],
  ['a.rs', 'fn a() -> u8 { todo!() }', true],
  ['a.scala', 'object A { def a(n: Int): Int = ??? }', true],
  ['A.java', 'class A { int a() { throw new UnsupportedOperationException("Not implemented"); } }', true],
  ['A.java', 'class A { void remove() { throw new UnsupportedOperationException(); } }', false],
  ['a.js', 'function noop() {}', false],
  ['a.js', "function fail() { throw new Error('no way'); }", false],
  ['a.js', 'function a(n) {\n  // TODO: faster\n  return n * 2;\n}', false],
  ['a.py', 'class A:\n    def hook(self):\n        pass\n', false],
  ['a.py', 'class A:\n    @abstractmethod\n    def a(self):\n        raise NotImplementedError\n', false],
])('%s: %s is a stub: %s', async ([file, text, isStub]) => {
  const isRead = await mayHoldStubs(file, text);
  expect((await declaredFunctions(file, text)).map((each) => each.isStub && isRead)).toEqual([isStub]);
});

const ENTRY = { file: 'src/a.js', symbol: 'a', signature: 'a(n)', contract: 'Doubles.' };

test.for([
  [{}, 'it must be a list'],
  [[ENTRY, { ...ENTRY, contract: undefined }], 'entry 2: contract must be given'],
  [[{ ...ENTRY, symbol: 'a(); b' }], 'symbol must be a name'],
  [[{ ...ENTRY, file: '../a.js' }], 'not inside the repository'],
])('refuses the plan %j', ([plan, words]) => {
  const box = new Sandbox();
  box.write({ 'plan.json': JSON.stringify(plan) });
  expect(() => readPlan(box.root, box.path('plan.json'))).toThrow(words);
});

test.for([
  ['return a + b;', [], 'unit'],
  ['// fetch(url)\nreturn /a/.exec(text);', [], 'unit'],
  ['return rows.length;', ['pg'], 'unit'],
  ["return pool.query('select 1');", ['pg'], 'integration', 'pg'],
  ['with open(path) as file:', [], 'integration'],
  ['data, err := os.ReadFile(name)', [], 'integration'],
  ['@app.get("/cart")\ndef cart():', [], 'e2e'],
  ["document.querySelector('#total').textContent = total;", [], 'e2e'],
])('the tier that fits %s', async ([own, imports, tier, service]) => {
  expect(await fitOf({ file: 'src/a.js', own, text: '', imports })).toEqual({ tier, service });
});
