import { describe, expect, it } from 'vitest';
import {
  edit,
  editOften,
  fieldByFile,
  findingsIn,
  functionText,
  lcovText,
  measuredRepository,
} from '../support/measured.ts';
import { Sandbox } from '../support/sandbox.ts';

const severities = (sandbox) => fieldByFile(sandbox, 'coverage_pct', 'severity');
const numbered = (folder, hits) => Object.fromEntries(hits.map((hit, n) => [`${folder}${n}.js`, hit]));

describe('the default ladders', () => {
  it('grade coverage on what is uncovered, from each step up', async () => {
    const sandbox = measuredRepository(numbered('f', [15, 16, 30, 31, 50, 51, 100]));
    expect(await severities(sandbox)).toEqual(numbered('f', ['critical', 'high', 'high', 'medium', 'medium', 'ok']));
  });

  it('grade functions from the floor up', async () => {
    const sandbox = Sandbox.repository({
      'a.js': [10, 11, 15, 20].map((ccn) => functionText(`f${ccn}`, ccn)).join(''),
    });
    expect(
      (await findingsIn(sandbox, 'ccn')).map(({ id, severity, location }) => [id, severity, location.line]),
    ).toEqual([
      ['ccn:a.js:f20', 'critical', 43],
      ['ccn:a.js:f15', 'high', 26],
      ['ccn:a.js:f11', 'medium', 13],
    ]);
  });

  it('grade a file by its share of skipped tests', async () => {
    const tests = (total) => `test.skip('s', () => {});\n${"test('t', () => {});\n".repeat(total - 1)}`;
    const sandbox = Sandbox.repository({
      'a.test.js': tests(3),
      'b.test.js': tests(20),
      'c.test.js': tests(100),
      'd.test.js': tests(250),
    });
    expect((await findingsIn(sandbox, 'skip_ratio')).map(({ value, severity }) => [value, severity])).toEqual([
      [33.33, 'critical'],
      [5, 'high'],
      [1, 'medium'],
      [0.4, 'ok'],
    ]);
  });

  it('yield to the floors in heal.toml', async () => {
    const sandbox = measuredRepository(
      { 'a.js': 25, 'b.js': 45 },
      '[metrics.coverage_pct]\nfloor_ok = 60\nfloor_critical = 75',
    );
    expect(await severities(sandbox)).toEqual({ 'a.js': 'critical', 'b.js': 'ok' });
  });
});

describe('calibration', () => {
  const SPREAD = [100, 100, 100, 70, 40];

  it('interpolates percentiles, grades by them, and keeps them until forced', async () => {
    const sandbox = measuredRepository(numbered('f', SPREAD));
    expect(sandbox.json(['calibrate']).metrics.coverage_pct).toEqual({ p50: 0, p75: 30, p90: 48, p95: 54, samples: 5 });
    expect(await severities(sandbox)).toEqual({ 'f3.js': 'medium', 'f4.js': 'critical' });

    sandbox.write({ 'lcov.info': lcovText(numbered('f', [100, 100, 100, 100, 0])) });
    expect(sandbox.json(['calibrate'])).toMatchObject({ metrics: { coverage_pct: { p95: 54 } } });
    expect(sandbox.heal(['calibrate']).stdout).toMatch(/^coverage_pct \(uncovered\) +0 +30 +48 +54 +5\b[^]*unchanged/m);
    expect(sandbox.json(['calibrate', '--force']).metrics.coverage_pct.p95).toBe(80);
  });

  it.each([
    ['too few samples', [100, 100, 100, 55]],
    ['too little spread', [80, 80, 80, 80, 55]],
  ])('is passed over with %s', async (_, hits) => {
    const sandbox = measuredRepository(numbered('f', hits));
    sandbox.json(['calibrate']);
    expect(new Set(Object.values(await severities(sandbox)))).toEqual(new Set(['ok']));
  });

  it('holds each workspace to itself', async () => {
    const settings = '[[project.workspaces]]\npath = "new"\n[[project.workspaces]]\npath = "old"\n';
    const sandbox = measuredRepository(
      { ...numbered('new/', SPREAD), ...numbered('old/', [60, 50, 45, 40, 6]) },
      settings,
    );
    expect(sandbox.json(['calibrate']).workspaces.old.coverage_pct.p50).toBe(55);
    expect(await severities(sandbox)).toMatchObject({ 'new/4.js': 'critical', 'old/3.js': 'medium' });
    const inOld = sandbox.json(['status', '--workspace', 'old']).findings;
    expect(new Set(inOld.map(({ workspace }) => workspace))).toEqual(new Set(['old']));
  });
});

describe('hotspots', () => {
  it('need only the floor among up to four scores', async () => {
    const sandbox = measuredRepository({ 'at.js': 75, 'below.js': 76, 'done.js': 100 });
    editOften(sandbox, 3, 'done.js', 'unmeasured.js');
    expect(await fieldByFile(sandbox, 'coverage_pct', 'hotspot')).toEqual({ 'at.js': true, 'below.js': false });
  });

  it('also need p90 among five, the frozen one once there is one', async () => {
    const sandbox = measuredRepository(numbered('f', [0, 10, 20, 30, 40]));
    const hot = async () =>
      (await findingsIn(sandbox, 'coverage_pct')).filter((f) => f.hotspot).map((f) => f.location.file);
    expect(await hot()).toEqual(['f0.js']);
    sandbox.json(['calibrate']);
    editOften(sandbox, 3, 'f4.js');
    expect(await hot()).toEqual(['f0.js', 'f4.js']);
  });

  it('are kept apart by family', async () => {
    const sandbox = Sandbox.repository({ 'a.js': functionText('f', 11) });
    expect(await fieldByFile(sandbox, 'ccn', 'hotspot')).toEqual({ 'a.js': false });
    edit(sandbox, 'a.js');
    sandbox.write({
      'lcov.info': 'SF:a.js\nDA:1,1\nDA:2,1\nDA:3,1\nDA:4,1\nDA:5,1\nDA:6,1\nDA:7,1\nDA:8,1\nDA:9,0\nend_of_record\n',
    });
    const scores = (await findingsIn(sandbox)).map(({ metric, hotspot, hotspot_score }) => [
      metric,
      hotspot,
      hotspot_score,
    ]);
    expect(scores).toEqual([
      ['coverage_pct', false, 22.22],
      ['test_hotspot', false, 22.22],
      ['ccn', true, 22],
      ['hotspot', true, 22],
    ]);
  });
});

describe('the queue', () => {
  const queueOf = async (sandbox) =>
    (await findingsIn(sandbox, 'coverage_pct')).map((f) => `${f.drain_rank} ${f.drain_tier} ${f.location.file}`);

  it('orders by tier, severity, score and path', async () => {
    const sandbox = measuredRepository({ 'z.js': 5, 'y.js': 0, 'x.js': 0, 'busy.js': 25, 'mild.js': 45 });
    editOften(sandbox, 5, 'busy.js');
    expect(await queueOf(sandbox)).toEqual([
      '1 should x.js',
      '2 should y.js',
      '3 should z.js',
      '4 should busy.js',
      '5 advisory mild.js',
    ]);
  });

  it('follows the policy', async () => {
    const sandbox = measuredRepository({ 'a.js': 0, 'b.js': 45 }, '[policy.drain]\nmust = ["medium"]\nshould = []');
    expect(await queueOf(sandbox)).toEqual(['1 must b.js', '2 advisory a.js']);
  });

  it('holds nothing of a disabled metric or family', async () => {
    const metricsWith = async (settings) =>
      (await findingsIn(measuredRepository({ 'a.js': 0 }, settings))).map(({ metric }) => metric);
    expect(await metricsWith('metrics.disabled = ["coverage-pct"]')).toEqual(['test_hotspot']);
    expect(await metricsWith('features.test.enabled = false')).toEqual([]);
  });
});
