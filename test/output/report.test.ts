import fs from 'node:fs';
import { expect, it } from 'vitest';
import { MARKUP, ODD_FILE, recordRuns, reportedProject } from '../support/report.ts';
import { Sandbox } from '../support/sandbox.ts';

const dataIn = (page) => JSON.parse(/id="data">(.*?)<\/script>/.exec(page)[1]);

it('writes one page outside the working tree, with the same bytes from a cold index and a warm one', async () => {
  const sandbox = reportedProject();
  await recordRuns(sandbox, [
    ['coverage', 5, 10],
    ['drain', 0, 0],
    ['drain', 7, 10],
  ]);
  const before = sandbox.git('status', '--porcelain', '--ignored');
  const document = sandbox.json(['report', '--refresh']);
  const page = sandbox.read('.git/heal/report.html');
  expect(document).toMatchObject({ path: sandbox.path('.git/heal/report.html'), files: 5, targets: 3, runs: 2 });
  expect(document.bytes).toBe(Buffer.byteLength(page));
  expect(sandbox.heal(['report'], { env: { TZ: 'Asia/Tokyo' } }).stdout).toContain(`Open it: ${document.url}\n`);
  expect(sandbox.read('.git/heal/report.html')).toBe(page);
  expect(sandbox.git('status', '--porcelain', '--ignored')).toBe(before);

  expect(page).not.toContain(MARKUP);
  expect(page).not.toContain(sandbox.root);
  const data = dataIn(page);
  expect(data.files).toMatchObject([
    { path: ODD_FILE },
    { path: 'src/edited.js', stale: true },
    { path: 'src/shop/cart.js', hotspot: true, commits: 5, coverage: { lines_found: 12, lines_hit: 11 } },
    { path: 'src/shop/idle.js', coverage: { lines_hit: 0 } },
    { path: 'src/unknown.js', coverage: null },
  ]);
  expect(data.targets.map(({ name }) => name)).toEqual(sandbox.json(['targets']).targets.map(({ target }) => target));
  expect(data.drifts).toEqual([{ file: 'src/shop/cart.js', commits: 5, tests: ['src/shop/cart.test.js'] }]);
  expect(data.skips).toEqual([{ file: 'src/shop/cart.test.js', skipped: 1, total: 2 }]);
  expect(data.runs.map(({ kind, totals }) => [kind, totals.lines_hit])).toEqual([
    ['coverage', 5],
    ['drain', 7],
  ]);
  expect(data.moreTargets).toBe(false);

  sandbox.json(['report', '--top', '1', '--out', 'site/index.html'], { cwd: 'src' });
  expect(dataIn(sandbox.read('src/site/index.html'))).toMatchObject({ targets: { length: 1 }, moreTargets: true });
});

it('replaces nothing but its own page', () => {
  const sandbox = Sandbox.repository({ 'site/index.html': '<!doctype html>Mine' });
  for (const out of ['site/index.html', 'site', 'site/index.html/page.html']) {
    expect(sandbox.json(['report', '--out', out], { exit: 2 }).error.code).toBe('bad_output');
  }
  expect(sandbox.read('site/index.html')).toBe('<!doctype html>Mine');
  expect(fs.readdirSync(sandbox.path('site'))).toEqual(['index.html']);
});
