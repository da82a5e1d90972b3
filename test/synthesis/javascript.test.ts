import { describe, expect, test } from 'vitest';
import { generateIn } from '../support/builtin.ts';
import { Sandbox } from '../support/sandbox.ts';
import { ESM, TYPED } from './samples.ts';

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
