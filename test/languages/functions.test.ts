import { expect, test } from 'vitest';
import { outlineOf } from '../../src/languages/outline.ts';

async function complexities(path, text) {
  const { functions, fault } = await outlineOf(path, text);
  expect(fault).toBeUndefined();
  return Object.fromEntries(functions.map(({ symbol, ccn }) => [symbol, ccn]));
}

test('TypeScript', async () => {
  const text = `
    export function total(a: A): number;
    export function total(a) { return a.map((x) => (x ? 1 : 0)).length || 0; }
    export const Row = memo(() => { const pick = () => a ?? b; if (a && b) return; });
    class Cart { get size() {} set size(n) {} #add = () => {}; static { for (;;) {} } }
    const api = { users: { list() { switch (a) { case 1: case 2: default: } } } };
    Cart.prototype.clear = function () { try {} catch {} };
    app.get('/', () => { while (a) {} });
    export default function () {}
    if (import.meta.vitest) it('is left out', () => { const helper = () => 1; });`;
  expect(await complexities('a.ts', text)).toEqual({
    total: 3,
    Row: 3,
    'Row.pick': 2,
    'Cart.size': 1,
    'Cart.size#2': 1,
    'Cart.#add': 1,
    'Cart.static': 2,
    'api.users.list': 3,
    'Cart.clear': 2,
    'app.get': 2,
    default: 1,
  });
});

test('Python', async () => {
  const text = `
@overload
def total(a: int): ...
@typing.overload  # noqa
@staticmethod
def total(a: str): ...
def total(a):
    if a and b or c: pass
    elif d: pass
    else: pass
    return sorted([x for x in a if x], key=lambda x: 1 if x else 0)
class Cart:
    @property
    def size(self):
        def inner():
            try: pass
            except A: pass
            except B: pass
    @size.setter
    def size(self, n):
        match n:
            case 1 if n: pass
            case _: pass
double = lambda x: x
def test_connection(): pass
`;
  expect(await complexities('a.py', text)).toEqual({
    total: 8,
    'Cart.size': 1,
    'Cart.size.inner': 3,
    'Cart.size#2': 3,
    double: 1,
    test_connection: 1,
  });
});

test('Rust', async () => {
  const text = `
    impl<'a, T> fmt::Display for &'a shop::Cart<T> {
      fn fmt(&self) { let Some(a) = b? else { return }; run(|| if a || b { &&c } else { d }); }
    }
    impl Debug for Cart { fn fmt(&self) { match a { 1 if b => 1, 2 => 2, _ => 3 }; let pick = |x| while x {}; } }
    trait Price { fn net(&self); fn gross(&self) { for a in b {} } }
    mod tax { fn rate() {} }
    static RATES: Lazy<u8> = Lazy::new(|| 1);
    #[cfg(not(test))] fn real() {}
    #[cfg(any(test, feature = "fake"))] fn fake() {}
    #[cfg(all(unix, test))] /* a */ #[inline] fn helper() {}
    #[cfg(test)] mod tests { fn helper() {} }
    #[test] fn loose() {}`;
  expect(await complexities('a.rs', text)).toEqual({
    'Cart.fmt': 5,
    'Cart.fmt#2': 4,
    'Cart.fmt#2.pick': 2,
    'Price.gross': 2,
    'tax.rate': 1,
    RATES: 1,
    real: 1,
    fake: 1,
  });
});

test('Go', async () => {
  const text = `package a
    func init() {}
    func init() { defer func() { if a && b {} }() }
    func (c *Cart[T]) Total() { n, pick := 1, func() { for {} }; switch { case a: case b: default: } }
    func (Cart) Wait() { select { case <-a: }; switch a.(type) { case int: } }
    func inAssembly()
    var root = &Command{Run: func() {}}
    type Last struct{}`;
  expect(await complexities('a.go', text)).toEqual({
    init: 1,
    'init#2': 3,
    'Cart.Total': 3,
    'Cart.Total.pick': 2,
    'Cart.Wait': 3,
    'root.Run': 1,
  });
});

test('Java', async () => {
  const text = `
    interface Priced { int net(); default int gross() { return a ? 1 : 2; } }
    class Cart {
      static final Comparator<Cart> ORDER = (a, b) -> a == b || c ? 0 : 1;
      Cart() { do {} while (a && b); }
      int total(int a) { try { return all.map(x -> x > 0 ? 1 : 0); } catch (A | B e) {} finally {} }
      int total(java.util.List<String> a, int... b) { for (var x : a) if (x) {} else {} }
      int pick(Object o) { return switch (o) { case A a when a.b() -> 1; case B b -> 2; default -> 0; }; }
      void watch() { Runnable task = new Runnable() { public void run() { while (a) {} } }; }
      record Line(int count) { Line { if (count < 0) throw new Error(); } }
      enum Tier { GOLD { int rate() { return 2; } }; int rate() { switch (a) { case 1: case 2: default: } } }
    }`;
  expect(await complexities('Cart.java', text)).toEqual({
    'Priced.gross': 2,
    'Cart.ORDER': 3,
    'Cart.Cart': 3,
    'Cart.total(int)': 3,
    'Cart.total(List,int[])': 3,
    'Cart.pick': 4,
    'Cart.watch': 1,
    'Cart.watch.task.run': 2,
    'Cart.Line.Line': 2,
    'Cart.Tier.GOLD.rate': 1,
    'Cart.Tier.rate': 3,
  });
});

test('Scala', async () => {
  const text = `
    trait Price { def net: Int }
    class Cart { def total(a: Int) = if (a > 0 && b) 1 else 0; def total() = for (x <- xs if x) yield x }
    object Cart {
      val double = (x: Int) => x
      val route: Route = { case 1 => 1; case _ => 0 }
      def parse(a: Any) = a match { case 1 if b => 1; case _ => try 1 catch { case _ => 0 } }
      def each = xs.map { x => while (x) {} }
    }`;
  expect(await complexities('A.scala', text)).toEqual({
    'Cart.total': 3,
    'Cart.total#2': 3,
    'Cart.double': 1,
    'Cart.route': 2,
    'Cart.parse': 4,
    'Cart.each': 2,
  });
});

test.each([
  ['a.py', '# é😀\r\n@cache\r\ndef f():\r\n    pass\r\n\r\n\r\nx = 1\r\n', 3, 4],
  ['A.scala', 'object A:\n  def f =\n    1\n\n  val x = 1\n', 2, 3],
])('the lines of a function in %s end at its last statement', async (path, text, start, end) => {
  expect((await outlineOf(path, text)).functions).toMatchObject([{ start, end }]);
});

test.each([
  ['a.ts', "import a from 'a';\nexport * from './b';\nexport type A = 1;", 'export const a = 1;'],
  ['a.py', '"""Doc."""\nfrom .a import b\n__all__ = ["b"]\nif TYPE_CHECKING:\n    import c', 'LIMIT = 1'],
  ['a.rs', 'pub mod a;\npub struct A;', 'fn a() {}'],
  ['a.go', 'package a\ntype A int\nconst B = 1', 'package a\nfunc A() {}'],
  ['A.scala', 'package a\nimport b.C\ntrait A { def b: Int }', 'object A { val b = 1 }'],
])('%s has code only when something in it runs', async (path, without, withCode) => {
  expect((await outlineOf(path, without)).hasCode).toBe(false);
  expect((await outlineOf(path, withCode)).hasCode).toBe(true);
});

test.each([
  ['a.ts', "export type * from './a';\ninterface A<in T, out U> {}\nconst a = f<typeof import('a')>();"],
  ['a.ts', "export { default } from './a.json' with { type: 'json' };\nimport defer * as b from 'b';"],
  ['a.tsx', 'const a = <a href="/?a=1&b=2">Q&A</a>;'],
  ['a.js', '// @flow\nfunction f(a: ?string): {| b: number |} {}'],
  ['a.py', 'class A[T = int]: pass\na = t"{b}"\ntry: pass\nexcept A, B: pass'],
  ['a.rs', 'unsafe extern "C" { pub safe fn a(); }\nfn b() -> impl A + use<> { f(&raw, str![""], async || 1) }'],
  ['a.go', 'package a\ntype Set[T comparable] = map[T]bool\nvar a = new(f(1))'],
  ['A.scala', 'private[a] enum A:\n  case B\nval c = List({ s: String => s }, 1)'],
  ['A.java', 'import module java.base;\nclass A { A(int b) { check(b); super(b); } void c(int @Valid ... d) {} }'],
  ['A.java', 'class A { int b(Object c) { return switch (c) { case D.E(final var f) -> 1; case G _, H _ -> 2; }; } }'],
])('newer syntax parses in %s: %j', async (path, text) => {
  expect((await outlineOf(path, text)).fault).toBeUndefined();
});

test('functions and imports count before, between and after the tests', async () => {
  const text = `import { a } from './a';
    function before() { if (a) return; } it('shares its line', () => { const inside = () => 1; });
    // A remark.
    describe('one', () => { it('loads', async () => { await import('./b'); }); });
    const between = () => a ?? 1;
    it('two', () => {});
    import c from './c';
    function after() { it('three', () => { if (c) return; }); }
    it('four', () => { const inside = () => require('./d'); });`;
  expect(await complexities('a.test.ts', text)).toEqual({ before: 2, between: 2, after: 1 });
  expect((await outlineOf('a.test.ts', text)).imports.sort()).toEqual(['./a', './b', './c', './d']);
});
