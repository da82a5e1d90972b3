// The recipes' own shell steps, each job in a fresh clone.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { HEAL, PROJECT_ROOT, Sandbox } from '../support/sandbox.ts';
import { needs } from '../support/tools.ts';

const RECIPES = path.join(PROJECT_ROOT, 'docs/ci');
const recipe = (name) => parse(fs.readFileSync(path.join(RECIPES, `${name}.yml`), 'utf8'));
const gitHubSteps = (name, job) =>
  recipe(`github-${name}`).jobs[job].steps.flatMap(({ name, run }) => (run && name !== 'Install heal' ? [run] : []));
const gitLabScript = (job) => [recipe('gitlab')[`heal-${job}`].script.join('\n')];

const SERVICES = {
  GitHub: (job) => gitHubSteps(job === 'branch' ? 'drain' : job, job),
  GitLab: gitLabScript,
};

const fee = (name) => `export function ${name}(total) {\n  if (total > 100) {\n    return 0;\n  }\n  return 5;\n}\n`;
const feeTest = (...cases) =>
  `import assert from 'node:assert/strict';\nimport test from 'node:test';\nimport { fee } from '../src/fee.js';\n${cases.map(([total, expected]) => `\ntest('${total} costs ${expected}', () => {\n  assert.equal(fee(${total}), ${expected});\n});\n`).join('')}`;

function shop() {
  return Sandbox.repository({
    'package.json': JSON.stringify({ name: 'shop', type: 'module', scripts: { test: 'node --test' } }),
    'package-lock.json': JSON.stringify({ name: 'shop', lockfileVersion: 3, packages: { '': { name: 'shop' } } }),
    'src/fee.js': fee('fee'),
    'src/tip.js': fee('tip'),
    'src/toll.js': fee('toll'),
    'test/fee.test.js': feeTest([100, 5], [101, 0]),
  });
}

/** Runs a job on the origin's current branch. Every step runs, and the job fails if one does. */
function runJob(origin, steps, { shard, temp = new Sandbox(), files = {} } = {}) {
  const clone = new Sandbox();
  clone.git('clone', '--quiet', origin.root, '.');
  clone.write(files);
  temp.write({ 'bin/heal': `#!/bin/sh\nexec '${process.execPath}' '${HEAL}' "$@"\n` }, 0o755);
  const [sha, base] = ['HEAD', 'origin/main'].map((ref) => clone.git('rev-parse', ref));
  const env = {
    PATH: `${temp.path('bin')}${path.delimiter}${process.env.PATH}`,
    npm_config_audit: 'false',
    ...{ BASE: 'origin/main', RUNNER_TEMP: temp.root, GITHUB_STEP_SUMMARY: temp.path('summary'), TMPDIR: temp.root },
    ...{ GITHUB_SHA: sha, GITHUB_RUN_ID: '7', SHARD: shard, SHARDS: '2' },
    ...{ CI_COMMIT_SHA: sha, CI_PIPELINE_ID: '7', CI_NODE_INDEX: shard, CI_NODE_TOTAL: '2' },
    ...{ CI_MERGE_REQUEST_DIFF_BASE_SHA: base, HEAL_PUSH_URL: origin.root },
  };
  const results = steps.map((step) => clone.run('bash', ['-eo', 'pipefail', '-c', step], { env }));
  const summary = temp.exists('summary') ? temp.read('summary') : '';
  const log = results.map(({ stdout, stderr }) => stdout + stderr).join('') + summary;
  return { passed: results.every(({ status }) => status === 0), log, clone };
}

it('passes actionlint', (context) => {
  const bin = `${process.env.HEAL_REVIEW_TOOLS}/bin`;
  needs(context, `${bin}/actionlint`, '--version');
  const workflows = fs.readdirSync(RECIPES).filter((name) => name.startsWith('github-'));
  const args = ['-shellcheck', `${bin}/shellcheck`, ...workflows];
  expect(new Sandbox(RECIPES).run(`${bin}/actionlint`, args)).toMatchObject({ status: 0, stdout: '' });
});

describe.each(Object.entries(SERVICES))('on %s', (_, stepsOf) => {
  it('passes an honest change, and catches a loss of coverage', () => {
    const origin = shop();
    origin.git('switch', '--quiet', '--create', 'work');
    origin.commit({ 'test/fee.test.js': feeTest([100, 5], [101, 0], [0, 5]) });
    expect(runJob(origin, stepsOf('review'))).toMatchObject({ passed: true });
    origin.commit({ 'test/fee.test.js': feeTest([100, 5]) });
    expect(runJob(origin, stepsOf('review'))).toMatchObject({
      passed: false,
      log: expect.stringMatching(/no longer run: line 3[^]*101 costs 0|101 costs 0[^]*no longer run: line 3/),
    });
  });

  it('drains in shards to one branch, and later misses a landed test that was deleted', () => {
    const origin = shop();
    const temp = new Sandbox();
    const files = {};
    for (const shard of ['1', '2']) {
      const { passed, log, clone } = runJob(origin, stepsOf('drain'), { shard, temp });
      expect(passed, log).toBe(true);
      const artifact = `heal-patches/${shard}.patch`;
      if (clone.exists(artifact)) files[artifact] = clone.read(artifact);
    }
    expect(runJob(origin, stepsOf('branch'), { temp, files })).toMatchObject({ passed: true });
    expect(origin.git('diff', '--name-only', 'main', 'heal/tests-7')).toBe('test/tip.test.js\ntest/toll.test.js');

    origin.git('merge', '--quiet', 'heal/tests-7');
    expect(runJob(origin, stepsOf('recheck'))).toMatchObject({ passed: true });
    origin.commit({ 'test/tip.test.js': null });
    expect(runJob(origin, stepsOf('recheck'))).toMatchObject({
      passed: false,
      log: expect.stringContaining('missing'),
    });
  });
});
