// Today's heal says of the last release's files what that release said. The e2e test of this name runs the tests in them.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { lastRefresh } from '../../src/setup/refresh.ts';
import { isRefreshApproved } from '../../src/store/approvals.ts';
import { readThresholds } from '../../src/store/thresholds.ts';
import { findRepository } from '../../src/system/repository.ts';
import { leftByRelease, printed } from '../support/release.ts';

test('thresholds, accepted findings and claimed fixes give the same findings', () => {
  const repo = leftByRelease();
  const judged = ({ findings }) => findings.map((finding) => ({ ...finding, summary: '', fix_hint: '' }));
  const then = judged(printed('status'));
  expect(then.filter(({ accepted, claimed_fix }) => accepted || claimed_fix)).toHaveLength(2);
  expect(judged(repo.json(['status']))).toEqual(then);

  const figures = Object.values(readThresholds(findRepository(repo.root)).metrics).flatMap(Object.values);
  expect([1, ...figures]).toEqual(
    repo
      .read('.heal/thresholds.toml')
      .match(/(?<= = ).*/g)
      .map(Number),
  );
});

test('the pins tell an edit that no file time does, and the refresh stays approved', () => {
  const repo = leftByRelease();
  repo.write({ 'src/fee.js': repo.read('src/fee.js').replace('100', '999') });
  fs.utimesSync(repo.path('src/fee.js'), 1, 1);
  expect(repo.json(['status']).coverage_observation.stale_files).toEqual(['src/fee.js']);
  const repository = findRepository(repo.root);
  expect(isRefreshApproved(repository, 'true')).toBe(true);
  expect(lastRefresh(repository)).toMatchObject({ command: 'true', result: { exit_code: 0 } });
});

test('each run opens with its report and its coverage, and the per-test record with every test', () => {
  const repo = leftByRelease();
  const { runs } = printed('runs');
  expect(repo.json(['runs']).runs).toEqual(runs);
  for (const { id, folder } of runs) {
    expect(repo.json(['runs', id]).report).toEqual(JSON.parse(repo.read(`${folder}/report.json`)));
    expect(repo.heal(['runs', id])).toMatchObject({ status: 0, stdout: expect.stringContaining('of 48') });
  }
  expect(repo.json(['runs', 'diff', runs[2].id, runs[0].id])).toEqual(printed('runs-diff'));
  expect(repo.json(['runs', '--target', 'src/tip.js:tip'])).toEqual(printed('runs-target'));
  expect(repo.heal(['report', '--out', 'page.html']).status).toBe(0);
  const { runs: trend } = JSON.parse(/id="data">(.*)<\/script>/.exec(repo.read('page.html'))[1]);
  expect(trend.map(({ totals }) => totals.lines_hit)).toEqual([27, 29, 29]);
});
