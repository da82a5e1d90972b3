// How a project's checkers are aimed and read. test/e2e/drain/tools.test.ts runs them.
import { expect, test } from 'vitest';
import { PYTHON_TOOLS } from '../../src/drain/check/tools/python.ts';
import { readComplaints } from '../../src/drain/check/tools/tool.ts';

const FILES = ['./tests/test_cart.py'];

test.each([
  ['lists the tests', 'files = ["shop", "tests"]', FILES],
  ['lists only the package', 'files = ["shop"]', undefined],
  ['excludes the tests', 'exclude = ["tests/"]', undefined],
  ['lists nothing', 'strict = true', expect.arrayContaining(['--allow-untyped-defs', ...FILES])],
])('mypy, where the project %s', (_, setting, args) => {
  const mypy = PYTHON_TOOLS.find(({ name }) => name === 'mypy');
  expect(mypy.aim(FILES, { read: () => [['pyproject.toml', `[tool.mypy]\n${setting}\n`]] })).toEqual(args);
});

test('complaints are read in both notations, and advice is none', () => {
  const output = [
    'tests/test_cart.py:3:1: F401 unused import',
    'tests/test_cart.py:3: note: see the manual',
    "test/(shop)/cart.test.ts(7,12): error TS2345: 'string' is no 'number'",
    'Found 2 errors.',
  ];
  expect(readComplaints(output.join('\n'))).toEqual([
    { file: 'tests/test_cart.py', line: 3, message: 'F401 unused import' },
    { file: 'test/(shop)/cart.test.ts', line: 7, message: "error TS2345: 'string' is no 'number'" },
  ]);
});
