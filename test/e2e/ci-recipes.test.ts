// The recipes' own shell steps, each job in a fresh clone. action.test.ts runs the action that GitHub's use.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { FEES, feeTest } from '../support/fees.ts';
import { HEAL, PROJECT_ROOT, Sandbox } from '../support/sandbox.ts';
import { needs } from '../support/tools.ts';

const read = (file) => fs.readFileSync(path.join(PROJECT_ROOT, file), 'utf8');
const recipe = (name) => parse(read(`docs/ci/${name}.yml`));

/** A job as its steps, with `always` on what the service also runs after a failure. */
function gitHubJob(name) {
  const job = recipe(`github-${name === 'branch' ? 'generate' : name}`).jobs[name];
  const isAlways = (each) => each?.if === '${{ !cancelled() }}';
  return {
    steps: job.steps.flatMap((step) => (step.run ? { run: step.run, always: isAlways(step) } : [])),
    always: isAlways(job),
    goesOnBesideFailure: job.strategy?.['fail-fast'] === false,
    alwaysUploads: isAlways(job.steps.find(({ uses }) => uses?.startsWith('actions/upload-artifact'))),
  };
}

function gitLabJob(name) {
  const { script, after_script: after = [], rules, artifacts } = recipe('gitlab')[`heal-${name}`];
  return {
    steps: [{ run: script.join('\n') }, { run: after.join('\n'), always: true }],
    always: rules[0].when === 'always',
    goesOnBesideFailure: true,
    alwaysUploads: artifacts?.when === 'always',
  };
}

/** Runs a job on the origin's current branch. `afterHeal` is shell that follows each run of heal. */
function runJob(origin, { steps }, { shard, temp = new Sandbox(), files = {}, afterHeal = '' } = {}) {
  const clone = new Sandbox();
  clone.git('clone', '--quiet', origin.root, '.');
  clone.write(files);
  temp.write({ 'bin/heal': `#!/bin/sh\n'${process.execPath}' '${HEAL}' "$@" || exit\n${afterHeal}\n` }, 0o755);
  const [sha, base] = ['HEAD', 'origin/main'].map((ref) => clone.git('rev-parse', ref));
  const env = {
    PATH: `${temp.path('bin')}${path.delimiter}${process.env.PATH}`,
    npm_config_audit: 'false',
    ...{ RUNNER_TEMP: temp.root, TMPDIR: temp.root },
    ...{ GITHUB_SHA: sha, GITHUB_RUN_ID: '7', SHARD: shard, SHARDS: '2' },
    ...{ CI_COMMIT_SHA: sha, CI_PIPELINE_ID: '7', CI_NODE_INDEX: shard, CI_NODE_TOTAL: '2' },
    ...{ CI_MERGE_REQUEST_DIFF_BASE_SHA: base, HEAL_PUSH_URL: origin.root },
  };
  const job = { passed: true, log: '', clone };
  for (const { run, always } of steps) {
    if (!job.passed && !always) continue;
    const { status, stdout, stderr } = clone.run('bash', ['-eo', 'pipefail', '-c', run], { env });
    job.passed &&= status === 0;
    job.log += stdout + stderr;
  }
  return job;
}

/** GitLab's artifacts. GitHub's lie in the temporary folder, which the jobs share here. */
function artifactsOf(clone) {
  const files = clone.git('ls-files', '--others', 'heal-patches').split('\n').filter(Boolean);
  return Object.fromEntries(files.map((file) => [file, clone.read(file)]));
}

it('passes actionlint, with the action and its scripts', (context) => {
  const bin = `${process.env.HEAL_REVIEW_TOOLS}/bin`;
  needs(context, `${bin}/actionlint`, '--version');
  const names = fs.readdirSync(path.join(PROJECT_ROOT, 'docs/ci')).filter((name) => name.startsWith('github-'));
  const workflows = names.map((name) => [name, read(`docs/ci/${name}`).replace('OWNER/heal@COMMIT', './')]);
  // actionlint reads only the inputs and outputs of an action, so its steps are also given as a workflow's.
  const { inputs, outputs, runs } = parse(read('action.yml'));
  const asWorkflow = {
    on: {
      workflow_call: { inputs: Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: 'string' }])) },
    },
    jobs: {
      action: {
        'runs-on': 'ubuntu-latest',
        outputs: Object.fromEntries(Object.entries(outputs).map(([name, { value }]) => [name, value])),
        steps: runs.steps,
      },
    },
  };
  const all = [...workflows, ['steps.yml', JSON.stringify(asWorkflow)]];
  const repo = Sandbox.repository({
    'action.yml': read('action.yml'),
    ...Object.fromEntries(all.map(([name, text]) => [`.github/workflows/${name}`, text])),
  });
  const clean = { status: 0, stdout: '' };
  expect(repo.run(`${bin}/actionlint`, ['-shellcheck', `${bin}/shellcheck`])).toMatchObject(clean);
  expect(repo.run(`${bin}/shellcheck`, [path.join(PROJECT_ROOT, 'scripts/build-action.sh')])).toMatchObject(clean);
  expect(runs.steps.filter(({ run }) => run.includes('${{'))).toEqual([]);
});

it("passes an honest change in GitLab's review, and catches a loss of coverage", () => {
  const origin = Sandbox.repository(FEES);
  origin.git('switch', '--quiet', '--create', 'work');
  origin.commit({ 'test/fee.test.js': feeTest([100, 5], [101, 0], [0, 5]) });
  expect(runJob(origin, gitLabJob('review'))).toMatchObject({ passed: true });
  origin.commit({ 'test/fee.test.js': feeTest([100, 5]) });
  expect(runJob(origin, gitLabJob('review'))).toMatchObject({
    passed: false,
    log: expect.stringMatching(/no longer run: line 3[^]*101 costs 0/),
  });
});

describe.each(Object.entries({ GitHub: gitHubJob, GitLab: gitLabJob }))('on %s', (_, jobOf) => {
  const [generate, branch] = ['generate', 'branch'].map(jobOf);
  const landed = (origin) => origin.git('diff', '--name-only', 'main', 'heal/tests-7').split('\n');

  it('generates in shards to one branch, and later misses a landed test that was deleted', () => {
    const origin = Sandbox.repository(FEES);
    const temp = new Sandbox();
    const files = {};
    for (const shard of ['1', '2']) {
      const { passed, log, clone } = runJob(origin, generate, { shard, temp });
      expect(passed, log).toBe(true);
      Object.assign(files, artifactsOf(clone));
    }
    expect(runJob(origin, branch, { temp, files })).toMatchObject({ passed: true });
    expect(landed(origin)).toEqual(['test/tip.test.js', 'test/toll.test.js']);

    origin.git('merge', '--quiet', 'heal/tests-7');
    expect(runJob(origin, jobOf('recheck'))).toMatchObject({ passed: true });
    origin.commit({ 'test/tip.test.js': null });
    expect(runJob(origin, jobOf('recheck'))).toMatchObject({ passed: false, log: expect.stringContaining('missing') });
  });

  it('loses no test to shards that are killed, conflict or leave a cut-off patch', () => {
    expect(generate).toMatchObject({ goesOnBesideFailure: true, alwaysUploads: true });
    expect(branch.always).toBe(true);
    const origin = Sandbox.repository(FEES);
    const temp = new Sandbox();
    expect(runJob(origin, branch, { temp })).toMatchObject({ passed: true });

    const cutOff = 'From 0000000000000000000000000000000000000000 Mon Sep 17 00:00:00 2001\nFrom: he';
    temp.write({ 'patches/0/0001.patch': cutOff });
    const files = { 'heal-patches/0/0001.patch': cutOff };
    const commit = (file, text) => `echo ${text} > ${file} && git add ${file} && git commit -qm ${text}`;
    for (const shard of ['1', '2']) {
      const afterHeal = `${commit('shared', shard)} && ${commit(`own-${shard}`, shard)} && kill -9 $$`;
      const { passed, clone } = runJob(origin, generate, { shard, temp, afterHeal });
      expect(passed).toBe(false);
      Object.assign(files, artifactsOf(clone));
    }
    const { passed, log } = runJob(origin, branch, { temp, files });
    expect(passed).toBe(false);
    expect(log.match(/(?<=Left out .*patches\/)\d/g)).toEqual(['0', '2']);
    expect(landed(origin)).toEqual(['own-1', 'own-2', 'shared', 'test/tip.test.js', 'test/toll.test.js']);
  });
});
