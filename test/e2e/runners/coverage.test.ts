import fs from 'node:fs';
import { expect, test } from 'vitest';
import { manifest } from '../../support/runners.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { testOf, shop, coverageIn } from '../../support/shop-coverage.ts';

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
  ['unknown_runner', { 'package.json': manifest('ava'), 'test/gold.test.js': 'import test from "ava";' }],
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
