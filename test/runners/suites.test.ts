import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openProject } from '../../src/config/project.ts';
import { commandsOf, unquoted } from '../../src/runners/javascript/shell.ts';
import { findSuites } from '../../src/runners/suites.ts';
import { shellWord } from '../../src/system/wording.ts';
import { manifest } from '../support/runners.ts';
import { Sandbox } from '../support/sandbox.ts';

function suitesOf(files) {
  const repo = Sandbox.repository();
  repo.write(files);
  return findSuites(openProject(repo.root));
}

test.each([
  [{ test: 'CI=1 react-scripts test --silent' }, 'jest', { wrapper: 'react-scripts', args: ['--silent'] }],
  [{ test: 'craco build && craco test' }, 'jest', { wrapper: '@craco/craco', args: [] }],
  [{ test: 'pnpm lint && vitest run --typecheck', lint: 'eslint jest' }, 'vitest', { args: ['run', '--typecheck'] }],
  [{ test: 'run-s test:*', 'test:js': 'cross-env TZ=UTC jest -c a.js' }, 'jest', { args: ['-c', 'a.js'] }],
  [
    { test: 'node --experimental-vm-modules node_modules/jest/bin/jest.js' },
    'jest',
    { nodeFlags: ['--experimental-vm-modules'] },
  ],
  [
    { test: 'nyc --reporter=lcov npm run unit -- -t 9', unit: "mocha 'a/**' 2>&1" },
    'mocha',
    { args: ["'a/**'", '-t', '9'] },
  ],
  [{ test: 'tsx --test' }, 'node:test', { args: ['--import', 'tsx', '--test'] }],
  [{ test: 'npm test' }, 'node:test', { args: [] }],
])('the scripts %j call %s', async (scripts, runner, invocation) => {
  const suites = await suitesOf({ 'package.json': JSON.stringify({ scripts }) });
  expect(suites.suiteOf('src/a.ts')).toMatchObject({ runner, invocation });
});

test('in a monorepo each file goes to the nearest package that can run it', async () => {
  const suites = await suitesOf({
    'package.json': manifest('vitest'),
    'web/package.json': manifest('mocha', { devDependencies: { jest: '*' } }),
    'web/test/a.test.js': '',
    'web/src/a.js': '',
    'ui/package.json': JSON.stringify({ devDependencies: { vitest: '*' } }),
    'ui/a.test.ts': '',
    'old/package.json': '{ broken',
    'old/jest.config.js': '',
    'api/pyproject.toml': '[tool.pytest.ini_options]',
    'web/test_a.py': 'def test_a(): pass',
    'tool/go.mod': 'module tool',
    'core/Cargo.toml': '',
    'core/src/lib.rs': '',
  });
  const placeOf = (file) => {
    const { runner, folder, fallback } = suites.suiteOf(file) ?? {};
    return runner && `${runner} ${folder}${fallback ? '?' : ''}`;
  };
  const files = ['web/src/new/b.js', 'ui/a.ts', 'old/a.js', 'api/x/a.py', 'web/a.py', 'tool/a/a.go', 'a.go', 'a.c'];
  expect(files.map(placeOf)).toEqual([
    'mocha web',
    'vitest ',
    'jest old',
    'pytest api',
    'pytest ?',
    'go tool',
    undefined,
    undefined,
  ]);
  expect(suites.withTests().map(({ folder }) => folder)).toEqual(['', '', 'core', 'web']);
  expect(suites.sourcesOf(suites.suiteOf('web/test/a.test.js'))).toEqual(['web/src/a.js']);
});

test('heal.toml outranks detection, and a custom runner takes what the named one cannot run', async () => {
  const suites = await suitesOf({
    'package.json': manifest('vitest'),
    'heal.toml': '[tests]\nrunner = "jest"\n[tests.custom_runner]\ncommand = "make"\njunit = "a.xml"\n',
  });
  expect(['a.js', 'a.c'].map((file) => suites.suiteOf(file).runner)).toEqual(['jest', 'custom']);
});

test('any quoted words are read back from a script as they were', () => {
  const words = fc.array(fc.string({ minLength: 1 }), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(words), (commands) => {
      const script = commands.map((command) => command.map(shellWord).join(' ')).join(' && ');
      expect(commandsOf(script).map((command) => command.map(unquoted))).toEqual(commands);
    }),
    { seed: 7 },
  );
});
