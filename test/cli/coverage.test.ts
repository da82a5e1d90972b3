import { expect, test } from 'vitest';
import { manifest, projectWith } from '../support/runners.ts';
import { Sandbox } from '../support/sandbox.ts';
import { testOf, shop, coverageIn } from '../support/shop-coverage.ts';

test('unloaded sources count as never run, excluded ones stay unmeasured, and the tree stays clean', () => {
  const idle = 'export function idle() {\n  // nobody calls it\n  return 1;\n}\n';
  const repo = Sandbox.repository(shop('', { 'src/idle.js': idle, 'src/legacy/old.js': idle }));
  const result = repo.json(['coverage']);
  expect(result).toMatchObject({
    report: 'coverage/lcov.info',
    untested_files: ['src/idle.js'],
    calibration_due: false,
    warnings: [],
  });
  expect(coverageIn(repo)).toEqual({ 'src/idle.js': '0/1', 'src/price.js': '2/3' });
  expect(repo.git('status', '--porcelain')).toBe('');
});

test("the report stays out of git's sight in a folder that the project tracks, and the folder's other files do not", () => {
  const repo = Sandbox.repository(shop('', { 'coverage/notes.md': '' }));
  repo.json(['coverage']);
  repo.write({ 'coverage/more.md': '' });
  expect(repo.git('status', '--porcelain').trim()).toBe('?? coverage/more.md');
});

test('a red suite is still measured, at the configured path, and calibration is suggested once it is green', () => {
  const more = Object.fromEntries([1, 2, 3, 4].map((n) => [`src/m${n}.js`, 'export const a = 1;\n']));
  const settings = '[features.test.coverage]\nlcov_paths = ["package.json", "../out.info", "out/all.info"]\n';
  const repo = Sandbox.repository(shop('', { ...more, 'heal.toml': settings, 'test/gold.test.js': testOf('gold', 1) }));
  const { status, stdout } = repo.heal(['coverage']);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /1 failure[^]*test\/gold\.test\.js:4 +gold is cheaper\n {2}1 failed with: \S[^]*Wrote out\/all\.info[^]*Next: `heal status`/,
  );
  repo.write({ 'test/gold.test.js': testOf('gold', 80) });
  expect(repo.heal(['coverage']).stdout).toContain('Next: `heal calibrate`');
});

test('a missing runner comes with its install command, in coverage and in doctor', () => {
  const repo = projectWith(shop('', { 'package.json': manifest('vitest'), 'yarn.lock': '' }));
  const hint = 'Run `yarn install`.';
  expect(repo.json(['coverage'], { exit: 2 }).error).toMatchObject({ code: 'runner_missing', hint });
  expect(repo.heal(['doctor']).stdout).toContain(hint);
});

test('runs go stale with the content, are compared, and say which test runs what', () => {
  const repo = Sandbox.repository(shop('', { 'src/idle.js': 'export const a = 1;\n' }));
  const first = repo.json(['coverage']).run_id;
  expect(repo.json(['runs', '--target', 'gold'], { exit: 2 }).error.code).toBe('no_per_test_record');
  repo.write({ 'test/silver.test.js': testOf('silver', 90), 'src/idle.js': null });
  const second = repo.json(['coverage', '--per-test']);
  repo.git('add', '--all');
  repo.commit();
  expect(repo.json(['runs']).runs.map(({ id, stale }) => [id, stale])).toEqual([
    [second.run_id, false],
    [first, true],
  ]);
  expect(repo.json(['runs', 'latest']).report).toEqual(second);
  expect(repo.json(['runs', 'diff', first, 'latest'])).toMatchObject({
    common: { before: { lines_hit: 2, lines_found: 3 }, after: { lines_hit: 3, lines_found: 3 } },
    files: [{ path: 'src/price.js', change: 'improved' }],
    left: [{ path: 'src/idle.js' }],
  });
  expect(repo.json(['runs', '--test', 'gold is cheaper']).tests).toMatchObject([
    { by: 'file', targets: ['src/price.js:gold'] },
  ]);
  expect(repo.json(['runs', '--target', 'src/price.js:silver']).tests).toMatchObject([{ file: 'test/silver.test.js' }]);
  expect(repo.heal(['runs', 'diff', first, 'latest']).stdout).toMatch(
    /improved +src\/price\.js +2\/3 .* → 3\/3 [^]*left +src\/idle\.js +was 0\/1/,
  );
  expect(repo.heal(['runs', '--test', 'gold is cheaper']).stdout).toContain('runs 1 function\n  src/price.js:gold\n');
  expect(repo.heal(['runs', '--target', 'bronze']).stdout).toContain('No recorded test runs bronze.');
  expect(repo.heal(['runs', first]).stdout).toMatch(/stale[^]*No test runs 1 source file/);
  expect(repo.json(['runs', 'nothing'], { exit: 2 }).error.code).toBe('unknown_run');
});
