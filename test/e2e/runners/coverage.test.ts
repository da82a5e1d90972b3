import fs from 'node:fs';
import { expect, test } from 'vitest';
import { manifest, projectWith } from '../../support/runners.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { testOf, shop, coverageIn } from '../../support/shop-coverage.ts';
import { needs } from '../../support/tools.ts';

test("one package's trouble spares the others, and a package that is not run keeps its coverage", () => {
  const broken = { 'c/package.json': manifest('jest'), 'c/a.test.js': '', 'c/pnpm-lock.yaml': '' };
  const repo = Sandbox.repository({ ...shop('a/'), ...shop('b/'), ...broken });
  expect(repo.json(['coverage']).packages).toMatchObject([
    { path: 'a', totals: { lines_hit: 2 }, problem: null },
    { path: 'b', tests: { passed: 1 } },
    { path: 'c', totals: null, problem: { code: 'runner_missing', hint: 'Run `pnpm install` in c.' } },
  ]);
  repo.write({ 'b/test/silver.test.js': testOf('silver', 90) });
  expect(repo.json(['coverage', 'b']).packages).toHaveLength(1);
  expect(coverageIn(repo)).toEqual({ 'a/src/price.js': '2/3', 'b/src/price.js': '3/3' });
});

test.each([
  ['no_tests', { 'test/gold.test.js': 'import "node:test";' }],
  ['tests_did_not_load', { 'src/price.js': 'export {{' }],
  ['unknown_runner', { 'package.json': manifest('tape'), 'test/gold.test.js': 'import test from "tape";' }],
  ['tests_timed_out', { 'test/gold.test.js': 'for (;;);' }, ['--timeout', '1']],
])('with %s nothing is written or recorded', (code, files, flags = []) => {
  const repo = Sandbox.repository(shop('', files));
  expect(repo.json(['coverage', ...flags], { exit: 2 }).error.code).toBe(code);
  expect([repo.exists('coverage'), repo.json(['runs']).runs]).toEqual([false, []]);
});

test('the report is never written through a link', () => {
  const repo = Sandbox.repository(shop());
  fs.symlinkSync(new Sandbox().root, repo.path('coverage'));
  expect(repo.json(['coverage'], { exit: 2 }).error.code).toBe('report_is_link');
});

const NATIVE = 'TN:nightly\nSF:native/one.c\nFN:1,one\nFNDA:3,one\nDA:1,3\nend_of_record\n';
const ELSEWHERE = 'TN:nightly\nSF:/opt/lib/two.c\nDA:1,7\nend_of_record\n';

test('records that were not measured stay whole, and stay stale if they were', () => {
  const repo = Sandbox.repository(
    shop('', { '.gitignore': 'coverage\n', 'native/one.c': 'int one();\n', 'src/gone.js': 'f();\n' }),
  );
  repo.write({ 'coverage/lcov.info': `${NATIVE}SF:${repo.path('src/price.js')}\nDA:5,9\nend_of_record\n${ELSEWHERE}` });
  repo.json(['coverage']);
  expect(coverageIn(repo)).toEqual({ 'native/one.c': '1/1', 'src/gone.js': '0/1', 'src/price.js': '2/3' });
  expect(repo.heal(['status']).stdout).not.toMatch(/Stale: native/);
  repo.commit({ 'native/one.c': 'int uno();\n', 'src/gone.js': null });
  repo.json(['coverage']);
  const [kept, ...own] = repo.read('coverage/lcov.info').split('TN:heal_merged\n');
  expect([kept, own]).toEqual([NATIVE + ELSEWHERE, [expect.stringMatching(/^SF:src\/price\.js/)]]);
  expect(repo.heal(['status']).stdout).toMatch(/Stale: native/);
});

test("records outlast a command of the project's that writes over the report", () => {
  const command = `rm -r coverage; mkdir coverage; cp made.txt coverage/lcov.info; echo '<testsuite><testcase name="a"/></testsuite>' > coverage/junit.xml`;
  const repo = Sandbox.repository({
    'heal.toml': `[tests.custom_runner]\ncommand = """${command}"""\njunit = "coverage/junit.xml"\ncoverage = "coverage/lcov.info"\n`,
    'made.txt': `${ELSEWHERE}SF:src/a.c\nDA:1,1\nend_of_record\n`,
    'src/a.c': 'int a;\n',
    'tests/a_test.c': '',
  });
  repo.write({ 'coverage/lcov.info': NATIVE });
  repo.json(['coverage']);
  expect(repo.read('coverage/lcov.info').split('TN:heal_merged\n')[0]).toBe(NATIVE + ELSEWHERE);
});

test('a file that is no report is refused before any test runs', () => {
  const files = { 'heal.toml': '[features.test.coverage]\nlcov_paths = ["demo.info"]\n', 'demo.info': 'name = Demo\n' };
  const repo = Sandbox.repository(
    shop('', { ...files, 'test/a.test.js': "import fs from 'node:fs';\nfs.writeFileSync('ran', '');" }),
  );
  expect(repo.json(['coverage'], { exit: 2 }).error.code).toBe('not_a_report');
  expect(repo.git('status', '--porcelain')).toBe('');
});

const javascript = (script, head) => ({
  'package.json': manifest(script),
  'src/a.js': 'exports.f = () => 1;\n',
  'test/a.test.js': `${head}it('a', () => { require('../src/a.js').f(); });\n`,
});
const PYTHON = {
  'pytest.ini': '[pytest]\n',
  '.coveragerc': '[run]\nparallel = true\nconcurrency = multiprocessing\n',
  'a.py': 'def f():\n    return 1\n',
  'test_a.py':
    'import a, multiprocessing\n\ndef test_a():\n    child = multiprocessing.Process(target=a.f)\n    child.start()\n    child.join()\n',
};
const GO = {
  'go.mod': 'module a\n',
  'a.go': 'package a\n\nfunc F() int { return 1 }\n',
  'a_test.go': 'package a\n\nimport "testing"\n\nfunc TestF(t *testing.T) { F() }\n',
};
const RUST = {
  '.gitignore': 'target\nCargo.lock\n',
  'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n',
  'src/main.rs': 'fn main() {}\n',
  'tests/a.rs':
    '#[test]\nfn a() { for clear in [false, true] { let mut c = std::process::Command::new(env!("CARGO_BIN_EXE_a")); if clear { c.env_clear(); } c.status().unwrap(); } }\n',
};

test.for([
  ['node:test', javascript('c8 node --test', "const { it } = require('node:test');\n")],
  ['mocha', javascript('nyc mocha', ''), ['mocha']],
  ['jest', javascript('jest --coverage --coverageDirectory=cov', ''), ['jest']],
  [
    'vitest',
    {
      'package.json': manifest('vitest --coverage.reporter=html'),
      'src/a.js': 'export const f = () => 1;\n',
      'test/a.test.js': "import { it } from 'vitest';\nimport { f } from '../src/a.js';\nit('a', () => { f(); });\n",
    },
    ['vitest', '@vitest/coverage-v8'],
  ],
  ['pytest', PYTHON, [], ['python3', '-c', 'import pytest, coverage']],
  ['go', GO, [], ['go', 'version']],
  ['cargo', RUST, [], ['cargo', '--version']],
])('%s leaves nothing in the tree but the report', ([, files, packages, tool], context) => {
  if (tool) needs(context, ...tool);
  const repo = projectWith(files, packages);
  repo.json(['coverage', '--per-test']);
  const runnersOwn = ['node_modules', 'target', 'Cargo.lock'].map((name) => `--exclude=/${name}`);
  expect(repo.git('ls-files', '--others', ...runnersOwn)).toBe('coverage/.gitignore\ncoverage/lcov.info');
});
