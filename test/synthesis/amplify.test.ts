import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseFile } from '../../src/languages/parse.ts';
import { patched, placedAfter } from '../../src/synthesis/amplify/composing.ts';
import { cutAt, linesOf } from '../../src/synthesis/amplify/draft.ts';
import { factsIn, showsAccident, verdictOn } from '../../src/synthesis/amplify/facts.ts';
import { dissect as dissectScript } from '../../src/synthesis/languages/javascript/amplify/dissect.ts';
import { dissect as dissectPython } from '../../src/synthesis/languages/python/amplify/dissect.ts';
import { withoutUnused } from '../../src/synthesis/languages/python/amplify/unused.ts';
import { numberValue } from '../../src/synthesis/model/values.ts';

async function firstTestOf(name, text) {
  const file = await parseFile(name, text);
  return { file, test: file.syntax.findTests(file.root)[0] };
}

const indented = (lines, indent) => lines.map((line) => indent + line);
const text = (value) => ({ kind: 'string', value });

describe('taking a test apart', () => {
  test('leaves what each assertion of a JavaScript test looked at', async () => {
    const seed = await firstTestOf(
      'a.test.js',
      `it('pays', async () => {
        const cart = open();
        await request(app).post('/pay').expect(200);
        await expect(cart.close()).rejects.toThrow();
        assert.equal(cart.total, 0);
      });`,
    );
    expect(dissectScript(seed.test).steps.map(({ text, isRead }) => [text, isRead ?? false])).toEqual([
      ['const cart = open();', false],
      ["await request(app).post('/pay');", false],
      ['cart.close()', true],
      ['cart.total', true],
    ]);
  });

  test('binds no Python variable that gets a new value before it is read', async () => {
    const lines = ['result = add()', 'result = show()', 'result = page(result)', 'result = show()'];
    const seed = await firstTestOf('test_a.py', ['def test_a():', ...indented(lines, '    '), ''].join('\n'));
    const { heading, steps } = dissectPython(seed.test);
    const { setUp } = withoutUnused(cutAt(seed, heading, steps, 3), ['result = show()', 'assert result']);
    expect(setUp.map((step) => step.text)).toEqual(['add()', 'result = show()', 'page(result)']);
  });

  test('keeps the patch around a Python act, and drops the expected error', async () => {
    const seed = await firstTestOf(
      'test_a.py',
      [
        'def test_pays():',
        '    with patch("shop.send"):',
        '        with pytest.raises(KeyError):',
        '            pay(3)',
        '',
      ].join('\n'),
    );
    const { heading, steps } = dissectPython(seed.test);
    const { setUp, act, depth } = cutAt(seed, heading, steps, steps.length - 1);
    expect(linesOf([...setUp, { text: act.expression, depth }], '    ')).toEqual([
      'with patch("shop.send"):',
      '    pay(3)',
    ]);
  });

  const call = fc.nat(9).map((count) => `step(${count})`);
  const blocksOf = (plain, wrap) =>
    fc.letrec((tie) => ({
      block: fc.array(tie('statement'), { minLength: 1, maxLength: 3 }).map((statements) => statements.flat()),
      statement: fc.oneof({ maxDepth: 3 }, plain, tie('block').map(wrap)),
    })).block;

  test('gives back the statements of any Python test', async () => {
    const plain = fc.oneof(
      call.map((code) => [code]),
      call.map((code) => ['value = [', `    ${code},`, ']']),
    );
    const blocks = blocksOf(plain, (lines) => ['with opened() as it:', ...indented(lines, '    ')]);
    await fc.assert(
      fc.asyncProperty(blocks, fc.constantFrom('\n', '\r\n'), async (lines, end) => {
        const seed = await firstTestOf('test_a.py', ['def test_it():', ...indented(lines, '    '), ''].join(end));
        expect(linesOf(dissectPython(seed.test).steps, '    ')).toEqual(lines);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test('gives back the statements of any JavaScript test', async () => {
    const plain = fc.oneof(
      call.map((code) => [`${code};`]),
      call.map((code) => ['value = {', `  field: ${code},`, '};']),
    );
    const blocks = blocksOf(plain, (lines) => ['try {', ...indented(lines, '  '), '} finally {', '  stop();', '}']);
    await fc.assert(
      fc.asyncProperty(blocks, fc.constantFrom('\n', '\r\n'), async (lines, end) => {
        const seed = await firstTestOf('a.test.js', ["test('it', () => {", ...indented(lines, '  '), '});'].join(end));
        expect(linesOf(dissectScript(seed.test).steps, '  ')).toEqual(lines);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test('moves a step into a deeper suite without indenting the lines of its string', async () => {
    const source = "describe('a', () => {\n  test('b', () => {\n    parse(`one\n two`);\n  }); // note\n});\n";
    const seed = await firstTestOf('a.test.js', source);
    const moved = linesOf(dissectScript(seed.test).steps, '  ').join('\n');
    expect(patched(source, [placedAfter(seed.test.node.parent, moved, '\n')])).toContain(
      '// note\n  parse(`one\n two`);\n});',
    );
  });
});

describe('what is asserted', () => {
  const answer = (status, more = {}) => ({
    ending: 'returned',
    sightings: [
      { sort: 'status', expression: 'res.status', value: numberValue(status) },
      ...Object.entries(more).map(([name, value]) => ({ sort: 'header', expression: name, value: text(value) })),
    ],
  });
  const asserted = (recording, mutated, isFleeting = () => false) =>
    verdictOn(recording, factsIn(recording, isFleeting), mutated, answer(200), [])?.facts.map(
      ({ sighting }) => sighting.expression,
    );

  test('is the status, and only the header that a mutant changes', () => {
    const mutated = [answer(302, { server: 'shop', location: '/' })];
    expect(asserted(answer(302, { server: 'shop', location: '/login' }), mutated)).toEqual(['res.status', 'location']);
  });

  test('is nothing where no mutant shows', () => {
    expect(asserted(answer(302), [answer(302)])).toBeUndefined();
  });

  test('is nothing where only a fleeting value shows the mutant', () => {
    const [recording, mutated] = ['today', 'never'].map((date) => answer(302, { date }));
    expect(asserted(recording, [mutated], (value) => value === 'today')).toBeUndefined();
  });

  test.each(['Hello undefined', '/users/None/', 'Total: NaN', '[object Object]'])('%j is an accident', (title) => {
    expect(showsAccident(answer(200, { title }))).toBe(true);
    expect(showsAccident(answer(200, { title: 'Hello Ann' }))).toBe(false);
  });
});
