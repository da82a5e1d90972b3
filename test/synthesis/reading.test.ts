import { expect, test } from 'vitest';
import { parseFile } from '../../src/languages/parse.ts';
import { notation as javascript } from '../../src/synthesis/languages/javascript/reading/notation.ts';
import { notation as python } from '../../src/synthesis/languages/python/reading/notation.ts';
import { constantsIn, samplesIn } from '../../src/synthesis/reading/literals.ts';
import { Script } from '../../src/synthesis/reading/script.ts';

const rootOf = async (file, ...lines) => (await parseFile(file, `${lines.join('\n')}\n`)).root;
const plain = (value) => value.items?.map(plain) ?? value.value ?? value.text ?? value.type ?? value.kind;

/** The calls found, where `Cart` and `price` are entries, and a cart has `add` and `total`. */
async function callsIn(notation, root) {
  const named = (names, name) => (names.includes(name) ? { kind: 'function', path: [name] } : undefined);
  const script = new Script(notation, {
    entry: (name) => named(['Cart', 'price'], name),
    member: async (_, kind, name) => named(kind === 'method' ? ['add', 'total'] : [], name),
    typeMadeBy: async ({ callee }) => callee.path[0],
    signatureOf: () => ({ parameters: [{ name: 'amount' }, { name: 'tier' }, { name: 'rate', keyword: true }] }),
  });
  await script.follow(root);
  const shown = ({ callee, args }) => `${callee.path[0]}(${args.map(plain)})`;
  return script.found.map(({ calls, lossy }) => calls.map(shown).join('.') + (lossy ? ' lossy' : ''));
}

test("reads Python's numbers and strings as Python does, and passes over prose", async () => {
  const root = await rootOf(
    'a.py',
    '"""Docs."""',
    String.raw`A = [0x1F, 1_000, -2, 3., 1e3, 2j, "a\tb\x41\101\d", r"a\t", "one" 'two', f"{x + 7}", b"raw"]`,
    String.raw`B = re.compile(r"(?P<n>\d)" "+")`,
    'raise ValueError("bad")',
  );
  const { constants, patterns } = constantsIn(python, root);
  expect(constants.map(({ value }) => plain(value)).slice(0, 8)).toEqual([
    ...['31', '1000', '-2', '3.0', '1000.0'],
    ...['a\tbAA\\d', 'a\\t', 'onetwo'],
  ]);
  expect(constants).toHaveLength(9);
  expect(patterns).toEqual([{ source: '(?<n>\\d)+', line: 3 }]);
});

test('follows a parametrised test once for each row, and puts keywords in their places', async () => {
  const root = await rootOf(
    'a.py',
    'ROWS = [(10, "gold"), pytest.param(20, "tin", id="x"), (unknown, "lead")]',
    '@pytest.mark.parametrize("amount, tier", ROWS)',
    'def test_price(amount, tier):',
    '    assert price(amount, tier)',
    'def test_more(amount):',
    '    price(amount), price(1, 2, 3, 4), price(1, color=2), price(open("x"))',
    '    price(range(3), rate=lambda x: x.real)',
  );
  expect(await callsIn(python, root)).toEqual([
    'price(10,gold)',
    'price(20,tin)',
    'price(range(3),undefined,lambda x: x.real)',
  ]);
  expect(samplesIn(python, root).map(([name, value]) => `${name} ${plain(value)}`)).toContain('tier lead');
});

test('keeps the calls made on a variable, and says when it has missed one', async () => {
  const root = await rootOf(
    'a.js',
    'let cart;',
    'const amount = 5;',
    'beforeEach(() => { cart = new Cart(); });',
    'test("a", (amount) => price(amount));',
    'test("b", () => { price(cart, ...[amount]); price`5`; cart.add(1); cart.add(random()); cart.total(); });',
  );
  expect(await callsIn(javascript, root)).toEqual([
    'Cart()',
    'price(Cart,5)',
    'Cart().add(1)',
    'Cart().add(1).total() lossy',
  ]);
});
