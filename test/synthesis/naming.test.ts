import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseFile } from '../../src/languages/parse.ts';
import { namingFor as goNamingFor } from '../../src/synthesis/languages/go/naming.ts';
import { branchesOfTest } from '../../src/synthesis/languages/javascript/naming.ts';
import { PythonCatalogue } from '../../src/synthesis/languages/python/catalogue.ts';
import { branchesIn, namingFor } from '../../src/synthesis/languages/python/naming.ts';
import { sourceOf } from '../../src/synthesis/languages/python/writing/source.ts';
import { nameTests } from '../../src/synthesis/naming/names.ts';

describe('a condition', () => {
  async function inPython(condition, link = condition) {
    const head = '    if "é" and ';
    const file = await parseFile(
      'a.py',
      `def f(self, value, other):\n    local = other = 1\n${head}${condition}: pass\n`,
    );
    const start = Buffer.byteLength(head) + condition.indexOf(link);
    const span = [start, start + link.length].map((column) => [3, column]);
    return branchesIn(file, [{ line: 3, decides: true, span }]).map(({ phrase }) => phrase);
  }

  async function inJavaScript(condition) {
    const { root } = await parseFile(
      'a.js',
      `function f(value, other) { const local = (other = 1); if (${condition}); }`,
    );
    const [statement] = root.descendantsOfType('if_statement');
    return branchesOfTest(statement.childForFieldName('condition').firstNamedChild, 0).map(({ phrase }) => phrase);
  }

  test.each([
    ['value < 0', 'value < 0', 'value is below 0', 'value is at least 0', 'value is exactly 0'],
    ['5 <= value', '5 <= value', 'value is at least 5', 'value is below 5', 'value is exactly 5'],
    ['value != "a"', "value !== 'a'", "value is not 'a'", "value is 'a'"],
    ['len(self._items) == 0', 'this._items.size === 0', 'items is empty', 'items is not empty'],
    ['"id" in value', "'id' in value", "value has 'id'", "value lacks 'id'"],
    ['value in UNITS', 'value in UNITS', 'value is a known one', 'value is unknown'],
    ['isinstance(value, Order)', 'value instanceof Order', 'value is an Order', 'value is not an Order'],
    ['value.endswith("s")', "value.endsWith('s')", "value ends with 's'", "value does not end with 's'"],
    ['self.is_open()', 'this.isOpen()', 'it is open', 'it is not open'],
    ['value is MISSING', 'value === MISSING', 'value is not given', 'value is given'],
    ['value != value', 'value !== value', 'value is NaN', 'value is not NaN'],
    ['self.value != value', 'this.value !== value'],
    ['local > 1', 'local > 1'],
    ['other > 1', 'other > 1'],
  ])('%s reads as %s does', async (python, javascript, yes, no, boundary) => {
    expect(await inPython(python)).toEqual([yes, no, boundary]);
    expect(await inJavaScript(javascript)).toEqual([yes, no, boundary]);
  });

  test('on undefined has no double negative', async () => {
    expect(await inJavaScript('value !== undefined')).toEqual(['value is given', 'value is undefined', undefined]);
  });

  test('under a negation tells by its false way', async () => {
    const { root } = await parseFile('a.js', 'function f(price) { if (!(price < 0)); }');
    expect(branchesOfTest(root.descendantsOfType('binary_expression')[0], 0)).toMatchObject([
      { phrase: 'price is below 0', telling: false, opposite: 1 },
      { telling: true, opposite: 0 },
      { line: 1, boundary: true },
    ]);
  });

  test.each([
    ['0 < value < 9', '0 < value', 'value is above 0'],
    ['0 < value < 9', 'value < 9', 'value is below 9'],
    ['0 < value < 9', undefined, undefined],
    ['value is not None', undefined, 'value is not None'],
    ['value not in ("a", "b")', undefined, 'value is unknown'],
    ['isinstance(value, (int, abc.Set))', undefined, 'value is an int or a Set'],
    ['value.isdigit()', undefined, 'value is digit'],
    ['value.get("key")', undefined, 'value.key is set'],
    ['value.issubset(ALL)', undefined, undefined],
  ])('of Python, %s at %s, reads as %s', async (condition, link, phrase) => {
    expect((await inPython(condition, link))[0]).toBe(phrase);
  });
});

describe('an identifier', () => {
  const valueOf = (data) =>
    Array.isArray(data)
      ? { kind: 'list', items: data.map(valueOf) }
      : typeof data === 'number'
        ? { kind: 'number', text: String(data) }
        : { kind: typeof data, value: data };
  const catalogue = new PythonCatalogue();
  const parameters = [
    { name: 'value' },
    ...['strict', 'default'].map((name) => ({ name, keyword: true, optional: true })),
  ];
  catalogue.learn({ signatures: { 'function tidy': { parameters, declared: false } } });

  function nameFor(args, result, phrase, taken = new Set()) {
    const calls = [{ callee: { kind: 'function', path: ['tidy'], source: 'tidy' }, args: args.map(valueOf) }];
    const thrown = result instanceof Error ? { name: 'ValueError', message: result.message } : undefined;
    const observed = thrown ? [] : [{ subject: 'result', value: valueOf(result) }];
    const subject = {
      naming: namingFor(catalogue),
      branches: [{ line: 1, telling: true, phrase }],
      signatureOf: catalogue.signatureOf,
      nameOf: () => 'tidy',
      show: (value) => sourceOf(value, catalogue),
      showCalls: () => '',
    };
    const trial = { setting: [], calls, outcome: { steps: [{}], thrown, observed, approaches: [[0, 0]] } };
    return nameTests([trial], { target: { target: 'f' }, holds: () => true }, subject, taken)[0].name;
  }

  test.each([
    [[3000], '2.9 KiB', 'returns_2_9_kib_for_3000'],
    [[-1], '<0.01', 'returns_below_0_01_for_minus_1'],
    [[2], '<em class="bold">Ada</em>', 'returns_ada_for_2'],
    [[2], '<em class="bold">3</em>', 'returns_markup_for_2'],
    [['fooBar'], 'fooBar', 'returns_foo_bar_unchanged'],
    [['one\ntwo', true], false, 'returns_false_for_several_lines_with_strict'],
    [['', false], [], 'returns_an_empty_list_for_an_empty_string_without_strict'],
    [[[1, 1, 2]], [1, 2], 'keeps_2_items_out_of_3_items'],
    [['x'], new Error("Bad name (wrong number of parts): 'x'"), 'fails_with_wrong_number_of_parts'],
    [[-1], new Error('too low'), 'raises_value_error_when_value_is_below_0', 'value is below 0'],
    [['x'], 7, 'returns_7_without_strict', 'strict is None'],
    [['x', true, false], false, 'returns_the_default_for_x_with_strict_and_default_false'],
    [['a/b'], 7, 'returns_7_for_a_b', "value has '/'"],
  ])('for %j and %s is %s', (args, result, name, condition) => {
    expect(nameFor(args, result, condition)).toBe(`test_tidy_${name}`);
  });

  test('is short, and no other test has it, whatever the values', () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.lorem({ maxCount: 20 }));
    const taken = new Set();
    const names = fc
      .sample(fc.tuple(text, text), { seed: 3, numRuns: 300 })
      .map(([input, result]) => nameFor([input], result, undefined, taken));
    for (const name of names) expect(name).toMatch(/^test_tidy_\w{1,72}$/);
    expect(new Set(names).size).toBe(300);
  });
});

test.each([
  [404, 'User not found\n', 'responds with 404 user not found'],
  [500, '{"error":"down"}', 'responds with 500'],
  [200, 'hello there', 'responds with 200'],
])("a Go handler's %i with %j is named: %s", (status, body, name) => {
  const fields = [
    ['status', { kind: 'number', text: String(status) }],
    ['body', { kind: 'string', value: body }],
  ];
  expect(goNamingFor().outcomeOf({ observed: [{ subject: 'output', value: { kind: 'record', fields } }] })).toBe(name);
});
