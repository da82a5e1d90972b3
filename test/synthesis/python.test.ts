import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PythonCatalogue } from '../../src/synthesis/languages/python/catalogue.ts';
import { moduleNameOf } from '../../src/synthesis/languages/python/reading/module-name.ts';
import { python as part } from '../../src/synthesis/languages/python/index.ts';
import { patternOf } from '../../src/synthesis/languages/python/writing/assertions.ts';
import { singleQuoted, wrapped } from '../../src/synthesis/languages/python/writing/layout.ts';
import { sourceOf } from '../../src/synthesis/languages/python/writing/source.ts';
import { parseFile } from '../../src/languages/parse.ts';
import { generateFor, TEST_FILE } from '../support/python.ts';
import { Sandbox } from '../support/sandbox.ts';
import { needs } from '../support/tools.ts';
import { PRICE } from './python-samples.ts';

function askPython(script, input) {
  const program = `import json, re, sys\nprint(json.dumps([${script} for item in json.load(sys.stdin)]))`;
  const { stdout, stderr } = spawnSync('python3', ['-X', 'utf8', '-c', program], { input: JSON.stringify(input) });
  expect(String(stderr)).toBe('');
  return JSON.parse(stdout);
}

const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...`"'\\\n\x02(),[ n`, 'word ', 'lambda'), maxLength: 90, size: 'max' }),
);

describe('written source', () => {
  test('means the same after quoting and wrapping, whatever the text holds', (context) => {
    needs(context, 'python3', '-V');
    const lists = fc.sample(fc.array(fc.oneof(text, fc.array(text, { maxLength: 3 })), { maxLength: 4 }), {
      seed: 1,
      numRuns: 400,
    });
    const valueOf = (data) =>
      Array.isArray(data) ? { kind: 'list', items: data.map(valueOf) } : { kind: 'string', value: data };
    const sources = lists.map((list, at) => {
      const lines = wrapped(`list(${sourceOf(valueOf(list), new PythonCatalogue())})`);
      return (at % 2 ? lines.map(singleQuoted) : lines).join('\n');
    });
    expect(askPython('eval(item)', sources)).toEqual(lists);
  });

  test('has a pattern that finds its own message', (context) => {
    needs(context, 'python3', '-V');
    const pairs = fc.sample(text, { seed: 2, numRuns: 300 }).map((message) => [patternOf(message) ?? '""', message]);
    expect(askPython('bool(re.search(eval(item[0]), item[1]))', pairs)).not.toContain(false);
  });
});

test.each([
  ['negative price', '"negative price"'],
  ['no such path: a/b', '"no such path: a/b"'],
  ["expected text or bytes, not <class 'dict'>", '"expected text or bytes"'],
  [
    "The name of a shop must be short and plain, and this one is not: 'x'",
    '"The name of a shop must be short and plain"',
  ],
  ["'the cart is empty'", '"the cart is empty"'],
  ['2', undefined],
])('the message %s is matched by %s', (message, pattern) => {
  expect(patternOf(message)).toBe(pattern);
});

test.each([
  ['shop/lib.py', { 'shop/__init__.py': '' }, '', 'shop.lib'],
  ['shop/__init__.py', {}, '', 'shop'],
  ['tools/lib.py', {}, '', 'tools.lib'],
  ['tools/lib.py', {}, 'from lib import discount', 'lib'],
  ['app/shop/lib.py', { 'app/shop/__init__.py': '', 'pytest.ini': '[pytest]\npythonpath = app\n' }, '', 'shop.lib'],
])('%s is imported as the tests would (%#)', (file, others, tests, module) => {
  const sandbox = Sandbox.repository({ [file]: '', ...others });
  const places = { folder: sandbox.root, pythonPath: [], testFile: sandbox.path(TEST_FILE), tests };
  expect(moduleNameOf(sandbox.path(file), places).module).toBe(module);
});

test.each([
  ['import subprocess as sp', 'sp.run(name)', 'other processes'],
  ['from urllib.request import urlopen', 'urlopen(name)', 'the network'],
  ['def helper(name): return open(name)', 'helper(name)', 'the file system'],
  ['', 'name.read_text()', 'the file system'],
  ['import os', 'os.path.join(name, "a")', undefined],
  ['from urllib.parse import quote', 'quote(name)', undefined],
  ['', 'open(name)', undefined, 'name, open'],
])('with `%s`, %s reaches %s', async (head, call, reach, parameters = 'name') => {
  const file = await parseFile('lib.py', `${head}\ndef target(${parameters}):\n    return ${call}\n`);
  expect(part.read(file).sideEffectOf({ lines: [2, 3] })).toBe(reach);
});

describe('the tests of a function', () => {
  test('join an import that runs over several lines', async (context) => {
    const head = 'from shop.lib import (RATE,\n                      rate)\n';
    const { text } = await generateFor(context, `RATE = rate = 1\n${PRICE}`, { files: { [TEST_FILE]: head } });
    expect(text).toContain(head.replace('rate)', 'discount,\n                      rate)'));
  });

  test('import from the module where the file does, though the package offers the name too', async (context) => {
    const head = 'import os\nfrom shop.lib import RATE\n';
    const files = { 'shop/__init__.py': 'from shop.lib import discount\n', [TEST_FILE]: head };
    const { text } = await generateFor(context, `RATE = 1\n${PRICE}`, { files });
    expect(text).toMatch(/^import os\nimport pytest\nfrom shop.lib import RATE, discount\n\n/);
  });

  test('break an import that would grow too long', async (context) => {
    const names = ['FIRST', 'SECOND', 'THIRD'].map((name) => `${name}_RATE_OF_THE_SHOP`);
    const files = { [TEST_FILE]: `from shop.lib import ${names.join(', ')}\n` };
    const { text } = await generateFor(context, `${names.join(' = ')} = 1\n${PRICE}`, { files });
    expect(text).toContain(
      `import pytest\n\nfrom shop.lib import (\n    ${[...names, 'discount'].join(',\n    ')},\n)\n`,
    );
  });

  test('follow a unittest file: its imports, quotes, line ends and last lines', async (context) => {
    const lines = [
      'import unittest',
      '',
      'from shop import lib',
      '',
      '',
      'class DiscountTests(unittest.TestCase):',
      '    def test_plain(self):',
      "        self.assertEqual(lib.discount(5, 'none'), 5)",
      '',
      '',
      "if __name__ == '__main__':",
      '    unittest.main()',
      '',
    ];
    const { sandbox, text } = await generateFor(context, PRICE, { files: { [TEST_FILE]: lines.join('\r\n') } });
    expect(text.startsWith(lines.slice(0, 10).join('\r\n'))).toBe(true);
    expect(text.endsWith(lines.slice(8).join('\r\n'))).toBe(true);
    expect(text).toMatch(
      /class DiscountCasesTests\(unittest\.TestCase\):[^]*self\.assertEqual\(lib\.discount\(\d+, 'gold'\)/,
    );
    expect(text).not.toMatch(/pytest|[^\r]\n/);
    expect(sandbox.run('python3', ['-B', '-m', 'unittest', TEST_FILE]).status).toBe(0);
  });
});
