import { describe, expect, test } from 'vitest';
import { generateIn } from '../support/builtin.ts';
import { Sandbox } from '../support/sandbox.ts';
import { BASKET, ESM, FLOW, TYPED, UMD } from './samples.ts';

const passes = (sandbox) => sandbox.run(process.execPath, ['--test']).status === 0;

/** The generated tests pass, and fail on each of the changes. */
function expectToGuard(sandbox, file, changes) {
  const source = sandbox.read(file);
  expect(passes(sandbox)).toBe(true);
  for (const [from, to] of changes) {
    expect(source).toContain(from);
    sandbox.write({ [file]: source.replace(from, to) });
    expect(passes(sandbox), `${from} becomes ${to}`).toBe(false);
  }
}

describe('the search', () => {
  test('reaches private state and methods through sequences of public calls', async () => {
    const sandbox = Sandbox.repository({ 'package.json': ESM, 'basket.js': BASKET });
    const { text } = await generateIn(sandbox, 'basket.js');
    expect(text).not.toMatch(/#\w/);
    expect(text).toContain('SoldOut)');
    expectToGuard(sandbox, 'basket.js', [
      ['>= 2', '> 2'],
      ['#closed = true', '#closed = false'],
    ]);
  });

  test('handles promises, callbacks, closures, generators, patterns and computed conditions', async () => {
    const sandbox = Sandbox.repository({ 'package.json': ESM, 'flow.js': FLOW });
    const { text } = await generateIn(sandbox, 'flow.js');
    for (const part of ['await assert.rejects(retry(', 'seen.push(value)', '.next()', '[...result]', ', 723)'])
      expect(text).toContain(part);
    expect(passes(sandbox)).toBe(true);
  });

  test('states the whole of an object with no prototype, so that a key too many fails', async () => {
    const source = `export function tally(words = ['a']) {
  const counts = Object.create(null);
  for (const word of words) {
    if (word === '__proto__') continue;
    if (word === 'constructor') continue;
    counts[word] = 1;
  }
  return counts;
}
export const report = (words = ['a']) => ({ counts: tally(words) });
`;
    const sandbox = Sandbox.repository({ 'package.json': ESM, 'tally.js': source });
    await generateIn(sandbox, 'tally.js');
    expectToGuard(sandbox, 'tally.js', [
      ["if (word === 'constructor') continue;", ''],
      ["if (word === '__proto__') continue;", ''],
    ]);
  });

  test('finds prototype methods and private helpers inside a UMD wrapper, and writes the same tests each time', async () => {
    const sandbox = Sandbox.repository({ 'package.json': '{}', 'range.js': UMD });
    const symbols = ['clamp', 'Range.shift'];
    const { text } = await generateIn(sandbox, 'range.js', { symbols });
    expect(text).toContain("const Range = require('./range.js');");
    sandbox.write({ 'range.test.js': null });
    expect((await generateIn(sandbox, 'range.js', { symbols })).text).toBe(text);
    expectToGuard(sandbox, 'range.js', [
      ['return low', 'return high'],
      ['high += offset', 'high -= offset'],
    ]);
  });
});

describe('the tests that it writes', () => {
  test("join the project's file in its style, with inputs built from types behind an alias", async () => {
    const sandbox = Sandbox.repository(TYPED);
    const { text, tests } = await generateIn(sandbox, 'src/postage.ts', { testFile: 'test/postage.test.ts', cap: 8 });
    expect(text).toContain('import { Money, Zone, postage } from "../src"\n');
    expect(text).toContain('describe("postage", () => {\n\tit(');
    expect(text).toMatch(/insured: new Money\(\d+\)/);
    expect(text).toMatch(/as never.*toThrow\("grams must be a number"\)\n/);
    expect(text).not.toContain(';');
    expect(tests.map(({ name }) => name)).toContain('throws TypeError when parcel.grams is not a number');
  });

  const USE = "import { postage } from '../src/postage';\n";
  test.each([
    ['a helper with no tests', { 'test/parcels.ts': `${USE}export const price = postage;\n` }, true],
    [
      'a test with fixtures of its own',
      { 'test/rates.test.ts': `import { expect, test } from './fixtures';\n${USE}test('a', () => expect(postage));\n` },
      true,
    ],
    [
      'a helper and a test that uses globals',
      {
        'test/parcels.ts': `${USE}export const price = postage;\n`,
        'test/rates.test.ts': `${USE}test('a', () => expect(postage));\n`,
      },
      false,
    ],
  ])('import from vitest unless its globals are in use, beside %s', async (_, files, imports) => {
    const untested = Object.entries(TYPED).filter(([file]) => !file.startsWith('test/'));
    const sandbox = Sandbox.repository({ ...Object.fromEntries(untested), ...files });
    const { text } = await generateIn(sandbox, 'src/postage.ts', { testFile: 'test/new.test.ts', cap: 1 });
    expect(text).toContain('postage(');
    expect(text.includes("import { expect, test } from 'vitest';")).toBe(imports);
  });

  test('go to a file of their own where mocks would change what they see', async () => {
    const mocked = `import { vi } from 'vitest';\nvi.mock('../src/model/money');\n`;
    const sandbox = Sandbox.repository({ ...TYPED, 'test/postage.test.ts': mocked });
    const { text } = await generateIn(sandbox, 'src/postage.ts', { testFile: 'test/postage.test.ts', cap: 1 });
    expect(text).toBe(mocked);
    expect(sandbox.read('test/postage-cases.test.ts')).toContain('postage(');
  });
});

describe('docs and types', () => {
  const source = `/**
 * @example
 * third(10); // => 3.33
 */
export const third = (amount) => amount / 3;

/**
 * @example
 * double(2); // => 4
 */
export const double = (amount) => amount + 1;

/** @param {string[]} words */
export function initial(words) {
  return words[0].charAt(0);
}

export function untyped(words) {
  return words[0].charAt(1);
}
`;

  test('give expected values, and possible bugs where the code contradicts them', async () => {
    const sandbox = Sandbox.repository({ 'package.json': ESM, 'words.js': source });
    const { text, tests, suspicions } = await generateIn(sandbox, 'words.js');
    expect(tests.find(({ target }) => target === 'third')).toEqual({
      target: 'third',
      name: 'third returns about 3.333 for 10',
    });
    expect(tests.find(({ target }) => target === 'initial').pins).toMatch(/^initial\(\[.+\]\) gives '\w'$/);
    expect(text).toContain('// Pins current behaviour.');
    expect(text).not.toContain('double');
    expect(suspicions).toEqual([
      { target: 'double', file: 'words.js', line: 9, test: 'double(2)', expected: '4', actual: '3' },
      expect.objectContaining({
        target: 'initial',
        line: 15,
        test: 'initial([])',
        actual: expect.stringMatching(/^TypeError/),
      }),
    ]);
  });
});
