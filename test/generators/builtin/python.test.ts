import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Catalogue } from '../../../src/generators/builtin/python/catalogue.ts';
import { moduleNameOf } from '../../../src/generators/builtin/python/reading/module-name.ts';
import { sideEffectOf } from '../../../src/generators/builtin/python/reading/side-effects.ts';
import { patternOf } from '../../../src/generators/builtin/python/writing/assertions.ts';
import { singleQuoted, wrapped } from '../../../src/generators/builtin/python/writing/layout.ts';
import { sourceOf } from '../../../src/generators/builtin/python/writing/source.ts';
import { parseFile } from '../../../src/languages/parse.ts';
import { generateFor, TEST_FILE } from '../../support/python.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';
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
      const lines = wrapped(`list(${sourceOf(valueOf(list), new Catalogue())})`);
      return (at % 2 ? lines.map(singleQuoted) : lines).join('\n');
    });
    expect(askPython('eval(item)', sources)).toEqual(lists);
  });

  test('has a pattern that finds its own message', (context) => {
    needs(context, 'python3', '-V');
    const pairs = fc.sample(text, { seed: 2, numRuns: 300 }).map((message) => [patternOf(message) ?? '""', message]);
    expect(askPython('bool(re.match(eval(item[0]), item[1]))', pairs)).not.toContain(false);
  });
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
  expect(sideEffectOf({ lines: [2, 3] }, file)).toBe(reach);
});

describe('the tests of a function', () => {
  test('are for pytest in a project that has none, and name the scenario and the outcome', async (context) => {
    const { text } = await generateFor(context, PRICE);
    expect(text).toMatch(/^import pytest\n\nfrom shop\.lib import discount\n\n\ndef test_/);
    expect(text).toContain(
      'def test_discount_returns_80_when_tier_is_gold():\n    # Pins current behaviour.\n    assert discount(100, "gold") == 80.0\n',
    );
    expect(text).toContain('with pytest.raises(ValueError, match=r"negative price \\(refused\\)"):');
  });

  test('join an import that runs over several lines', async (context) => {
    const head = 'from shop.lib import (RATE,\n                      rate)\n';
    const { text } = await generateFor(context, `RATE = rate = 1\n${PRICE}`, { files: { [TEST_FILE]: head } });
    expect(text).toContain(head.replace('rate)', 'discount,\n                      rate)'));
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
