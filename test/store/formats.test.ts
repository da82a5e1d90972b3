// What users hold on disk, spelled out. A later heal must go on opening these very texts, so add cases and edit none.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { isRefreshApproved } from '../../src/store/approvals.ts';
import { findRepository } from '../../src/system/repository.ts';
import { findingsIn, measuredRepository } from '../support/measured.ts';

const RUN = '20250102-030405-ab12';
const TOTALS = '{ "lines_found": 2, "lines_hit": 1, "branches_found": 0, "branches_hit": 0 }';

const VERSION_1 = {
  '.heal/thresholds.toml': 'version = 1\n[metrics.coverage_pct]\np50 = 5\np75 = 30\np90 = 40\np95 = 60\nsamples = 9\n',
  '.heal/accepted.json':
    '{ "version": 1, "accepted": [{ "metric": "coverage_pct", "file": "b.js", "head_time": 1, "reason": "Legacy" }] }',
  '.git/heal/state/approvals.json': '{ "post_commit_refresh": "make coverage", "version": 1 }',
  '.git/heal/state/claims.json':
    '{ "claims": [{ "metric": "coverage_pct", "file": "a.js", "head_time": 1, "commit_sha": "c0ffee1", "reports": "" }], "version": 1 }',
  [`.git/heal/runs/${RUN}/run.json`]: `{ "version": 1, "id": "${RUN}", "kind": "coverage", "summary": "50% of 2 lines",
    "finished_at": "2025-01-02T03:04:05.000Z", "head_sha": null, "worktree_clean": true, "fingerprint": "0123456789abcdef" }`,
  [`.git/heal/runs/${RUN}/report.json`]: `{ "version": 1, "run_id": "${RUN}", "report": "coverage/lcov.info", "totals": ${TOTALS},
    "packages": [], "files": [], "untested_files": [], "failures": [], "per_test": 1, "calibration_due": false, "warnings": [] }`,
  [`.git/heal/runs/${RUN}/lcov.info`]:
    'TN:heal_merged\nSF:a.js\nDA:1,1\nDA:2,0\nLF:2\nLH:1\nBRF:0\nBRH:0\nend_of_record\n',
  [`.git/heal/runs/${RUN}/per-test.json`]:
    '{ "version": 1, "targets": ["a.js:f"], "tests": [{ "file": "a.test.js", "by": "test", "names": ["adds"], "targets": [0] }] }',
};

function holding(files) {
  const sandbox = measuredRepository({ 'a.js': 55, 'b.js': 0 });
  sandbox.write(files);
  return sandbox;
}

const json = (sandbox, ...args) => JSON.parse(sandbox.heal([...args, '--json']).stdout);

describe('version 1', () => {
  it('thresholds, acceptances and claimed fixes shape the findings', async () => {
    expect(await findingsIn(holding(VERSION_1), 'coverage_pct')).toMatchObject([
      { id: 'coverage_pct:a.js:*', severity: 'high', claimed_fix: 'c0ffee1', regressed: true },
      { id: 'coverage_pct:b.js:*', accepted: true, accepted_reason: 'Legacy' },
    ]);
  });

  it('an approval holds', () => {
    expect(isRefreshApproved(findRepository(holding(VERSION_1).root), 'make coverage')).toBe(true);
  });

  it('a pin tells that a file has changed since its report', async () => {
    const sandbox = holding({});
    const digest = createHash('sha1').update(sandbox.read('lcov.info')).digest('hex');
    const identity = `${fs.statSync(sandbox.path('lcov.info')).mtimeMs} ${digest}`;
    const pins = `[["lcov.info", { "identity": "${identity}", "files": [["a.js", "0123456789abcdef"]] }]]`;
    sandbox.write({ '.git/heal/state/pins.json': `{ "reports": ${pins}, "version": 1 }` });
    const stale = (await findingsIn(sandbox, 'coverage_pct')).filter((finding) => finding.stale);
    expect(stale.map(({ id }) => id)).toEqual(['coverage_pct:a.js:*']);
  });

  it('a run opens with its report, its coverage and its per-test record', () => {
    const sandbox = holding(VERSION_1);
    expect(sandbox.heal(['runs', RUN]).stdout).toContain('Tests run 50% of 2 lines.');
    expect(json(sandbox, 'runs', 'diff', RUN, RUN).common.before).toEqual(JSON.parse(TOTALS));
    expect(json(sandbox, 'runs', '--target', 'a.js:f').tests).toMatchObject([{ file: 'a.test.js', names: ['adds'] }]);
  });
});

it.each(['.heal/thresholds.toml', '.heal/accepted.json', '.git/heal/state/claims.json'])(
  '%s from a newer heal is refused, and left as it is',
  (file) => {
    const newer = VERSION_1[file].replace(/(version"?:? =? ?)1/, '$1999');
    const sandbox = holding({ [file]: newer });
    expect(json(sandbox, 'status').error.code).toBe('newer_format');
    expect(sandbox.read(file)).toBe(newer);
  },
);
