// The C project of docs/runners.md: CMake, CTest and gcovr.
import { expect, test } from 'vitest';
import { failureOf, projectWith, runFor, verdicts } from '../../support/runners.ts';
import { needs } from '../../support/tools.ts';

const settings = (command) =>
  `[tests.custom_runner]\ncommand = """${command}"""\njunit = "build/junit.xml"\ncoverage = "build/coverage.xml"\n`;

const SHOP = {
  '.gitignore': 'build\n',
  'heal.toml': settings(`
cmake -B build -DCMAKE_C_FLAGS=--coverage && cmake --build build || exit
find build -name '*.gcda' -delete
ctest --test-dir build --output-junit junit.xml
gcovr --cobertura build/coverage.xml`),
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.21)
project(shop C)
enable_testing()
foreach(name gold wrong crash)
  add_executable(\${name} tests/\${name}.c src/price.c)
  add_test(NAME \${name} COMMAND \${name})
endforeach()
`,
  'src/price.c':
    'int discount(int price, const int *parts) {\n  if (price < 0)\n    return 0;\n  return price - price / *parts;\n}\n',
  ...Object.fromEntries(
    Object.entries({ gold: ['&five', 80], wrong: ['&five', 75], crash: ['0', 80] }).map(([name, [parts, want]]) => [
      `tests/${name}.c`,
      `#include <stdio.h>\nint discount(int, const int *);\nint main(void) {\n  int five = 5, got = discount(100, ${parts});\n  if (got != ${want}) printf("%s:%d: expected ${want}, got %d\\n", __FILE__, __LINE__, got);\n  return got != ${want};\n}\n`,
    ]),
  ),
};

test('a C project is run and measured through its own command', async (context) => {
  needs(context, 'cmake', '--version');
  needs(context, 'gcovr', '--version');
  const repo = projectWith(SHOP);
  const run = await runFor(repo, 'src/price.c');
  expect(verdicts(run)).toEqual({ gold: 'passed', wrong: 'assertion', crash: 'source-bug' });
  expect(failureOf(run, 'wrong')).toMatchObject({
    expected: '75',
    actual: '80',
    thrownAt: { file: 'tests/wrong.c', line: 5 },
  });
  expect(repo.json(['coverage']).files).toMatchObject([{ path: 'src/price.c', lines_found: 4, lines_hit: 3 }]);
});

test.each([
  ['no_results', 'true'],
  ['no_results', 'echo \'<testsuite><testcase name="a"/>\' > build/junit.xml'],
  ['no_tests', "echo '<testsuite/>' > build/junit.xml"],
])('it is %s after `%s`, whatever an earlier run left', async (outcome, command) => {
  const repo = projectWith({
    'heal.toml': settings(command),
    'build/junit.xml': '<testsuite><testcase name="a"/></testsuite>',
  });
  expect((await runFor(repo, 'a.c')).outcome).toBe(outcome);
});
