// The steps of action.yml, built from a copy of this tree, in checkouts such as GitHub makes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { copyWorkingTree } from '../support/checkout.ts';
import { FEES, fee, feeTest } from '../support/fees.ts';
import { checkOut, pullRequest, runAction } from '../support/github.ts';
import { MACHINE_PATH, launcherOn } from '../support/machines.ts';
import { PROJECT_ROOT, Sandbox, isolatedEnvironment } from '../support/sandbox.ts';

const MERGE = 'refs/pull/1/merge';
const RECIPE = parse(fs.readFileSync(path.join(PROJECT_ROOT, 'docs/ci/github-review.yml'), 'utf8'));
/** No test runs line 6, and none notices that an order of 7 now costs less. */
const DISCOUNTED = fee('fee').replace('  return 5;', '  if (total === 7) {\n    return 1;\n  }\n  return 5;');
const ONE_MORE_TEST = { 'test/fee.test.js': feeTest([100, 5], [101, 0], [0, 5]) };

let runner;
let installed;

beforeAll(async () => {
  runner = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'heal-test-')));
  copyWorkingTree(path.join(runner, 'action'));
  const workspace = new Sandbox(path.join(runner, 'workspace'));
  workspace.write({ '.npmrc': 'registry=http://127.0.0.1:1/\n' });
  const env = { NODE_ENV: 'production', NODE_OPTIONS: '--require ./.pnp.cjs' };
  installed = await runAction(runner, workspace, { event: { name: 'schedule' }, inputs: { checks: 'none' }, env });
});

afterAll(() => fs.rmSync(runner, { recursive: true, force: true }));

function branchWith(files, base = FEES) {
  const origin = Sandbox.repository(base);
  origin.git('switch', '--quiet', '--create', 'work');
  origin.commit(files);
  return origin;
}

function advanceMain(origin, files) {
  origin.git('switch', '--quiet', 'main');
  const commit = origin.commit(files);
  origin.git('switch', '--quiet', 'work');
  return commit;
}

/** `prepare` gets the workspace, and may give more settings. */
function reviewOf(origin, inputs, prepare) {
  const event = pullRequest(origin, 'work');
  const workspace = checkOut(origin, MERGE);
  return runAction(runner, workspace, { event, inputs, ...prepare?.(workspace) });
}

const on = (context, way, origin) => (workspace) => ({
  launcher: launcherOn(context, way, [runner, workspace.root, origin.root]),
  env: { PATH: MACHINE_PATH, HOME: runner },
});

const placesOf = ({ commands }) =>
  commands.map(({ command, title, file, line }) => [command, title, file, line].filter(Boolean).join(' '));

it("builds outside the workspace, whatever the project's settings, and puts only heal on PATH", () => {
  expect(installed, installed.log).toMatchObject({ passed: true, summary: '' });
  expect(fs.readdirSync(path.join(runner, 'workspace'))).toEqual(['.npmrc']);
  expect(installed.path.flatMap((folder) => fs.readdirSync(folder))).toEqual(['heal']);
  const status = Sandbox.repository(FEES).run(path.join(installed.path[0], 'heal'), ['status', '--json']);
  expect(JSON.parse(status.stdout)).toMatchObject({ version: 1, limits: [] });
});

describe('the base', () => {
  const baseOf = async (workspace, event, inputs, env) =>
    (await runAction(runner, workspace, { event, inputs: { checks: 'tests', ...inputs }, env })).outputs.base;
  const repository = { default_branch: 'main' };

  it('is found from a checkout of one commit, for each event', async () => {
    const origin = branchWith(ONE_MORE_TEST);
    const [fork, first] = ['main', 'work'].map((ref) => origin.git('rev-parse', ref));
    origin.commit({ a: 'a' });
    const tip = advanceMain(origin, { b: 'b' });
    const request = pullRequest(origin, 'work');
    const outdated = { ...request, pull_request: { ...request.pull_request, base: { sha: fork } } };
    const push = { name: 'push', repository };
    const odd = 'release/$(touch${IFS}x);"y';
    origin.git('branch', odd, first);
    const cases = [
      [MERGE, outdated, tip],
      ['work', request, fork],
      [MERGE, { name: 'merge_group', merge_group: { base_sha: tip } }, tip],
      ['main', { ...push, ref: 'refs/heads/main', before: fork }, fork],
      ['work', { ...push, ref: 'refs/heads/work', before: first }, fork],
      ['work', { name: 'workflow_dispatch', repository }, first, { base: odd }],
      ['work', { name: 'workflow_dispatch', repository }, first, { base: 'HEAD~1' }],
    ];
    for (const [ref, event, expected, inputs] of cases)
      expect(await baseOf(checkOut(origin, ref), event, inputs), `${event.name} on ${ref}`).toBe(expected);
  });

  it('is fetched from a private repository with the token, which is not kept', async () => {
    const origin = branchWith(ONE_MORE_TEST);
    const event = pullRequest(origin, 'work');
    const env = { GITHUB_SERVER_URL: await privateServer(origin, 'the-right-token'), no_proxy: '127.0.0.1' };
    const workspace = checkOut(origin, MERGE);
    workspace.git('remote', 'set-url', 'origin', `${env.GITHUB_SERVER_URL}/.git`);
    const config = workspace.read('.git/config');
    expect(await runAction(runner, workspace, { event, inputs: { token: 'another' }, env })).toMatchObject({
      passed: false,
      summary: expect.stringContaining('The base could not be fetched'),
    });
    expect(await baseOf(workspace, event, { token: 'the-right-token' }, env)).toBe(event.pull_request.base.sha);
    expect(workspace.read('.git/config')).toBe(config);
  });

  it('has its files fetched into a partial clone', async () => {
    const origin = branchWith({ 'test/fee.test.js': feeTest([100, 5]) });
    origin.git('config', 'uploadpack.allowFilter', 'true');
    const event = pullRequest(origin, 'work');
    const workspace = checkOut(origin, MERGE, ['--depth=1', '--filter=blob:none']);
    const { outputs } = await runAction(runner, workspace, { event, inputs: { checks: 'tests, coverage' } });
    expect(outputs).toMatchObject({ 'weakened-tests': '1', complete: 'true' });
  });

  it.each([
    ['pull_request_target', 'would hand that code your secrets'],
    ['pull_request', 'there is no change'],
  ])('is never the checked-out commit itself under %s', async (name, cause) => {
    const origin = branchWith(ONE_MORE_TEST);
    const event = { ...pullRequest(origin, 'work'), name };
    expect(await runAction(runner, checkOut(origin, 'main'), { event })).toMatchObject({
      passed: false,
      commands: [{ command: 'error', message: expect.stringContaining(cause) }],
    });
  });
});

it("takes the job's own report, and reviews only the folder that is named", async () => {
  const inside = (folder, files) => Object.entries(files).map(([file, text]) => [`${folder}/${file}`, text]);
  const both = (files) => Object.fromEntries([...inside('web', files), ...inside('api', files)]);
  const change = { ...both({ 'src/fee.js': DISCOUNTED }), 'api/test/fee.test.js': feeTest([100, 5]) };
  const job = await reviewOf(branchWith(change, both(FEES)), { 'working-directory': 'web' }, (workspace) =>
    workspace.write({ 'web/lcov.info': 'SF:src/fee.js\nDA:2,1\nDA:3,1\nDA:5,1\nDA:6,1\nDA:8,1\nend_of_record\n' }),
  );
  expect(job, job.log).toMatchObject({ passed: true, outputs: { coverage: '100', complete: 'true' } });
  expect(job.summary).toContain('Read from `web/lcov.info`');
  expect(new Set(job.commands.map(({ file }) => file))).toEqual(new Set(['web/src/fee.js']));
});

it('measures anew where the report came with the checkout', async () => {
  const report = { 'coverage/lcov.info': 'SF:src/fee.js\nDA:2,1\nDA:5,1\nDA:6,1\nend_of_record\n' };
  const job = await reviewOf(branchWith({ 'src/fee.js': DISCOUNTED, ...report }), { checks: 'coverage' });
  expect(placesOf(job)).toEqual(['warning Not covered src/fee.js 6']);
});

it("says that the suite fails, and lets no test's words or file's name become a command", async () => {
  const forged = String.raw`'\n::error::forged\n##[error]forged'`;
  const failing = `import fs from 'node:fs';\ntest(${forged}, () => {
    console.log(${forged});
    fs.appendFileSync(process.env.GITHUB_OUTPUT ?? '/dev/null', 'behaviour-changes=forged\\n');
    throw new Error(${forged});\n});\n`;
  const file = 'src/a,line=9::b%0A(c).js';
  const origin = branchWith({ [file]: fee('odd'), 'test/fee.test.js': FEES['test/fee.test.js'] + failing });
  const job = await reviewOf(origin, { checks: 'coverage' });
  expect(job).toMatchObject({ passed: true, outputs: { complete: 'false', 'behaviour-changes': '' } });
  expect(job.commands).toMatchObject([
    { command: 'warning', message: expect.stringMatching(/has 1 failure[^]*\n::error::forged/) },
    { command: 'warning', title: 'Not covered', file, line: '2' },
    { command: 'warning', title: 'Not covered', file, line: '5' },
  ]);
  expect(job.summary).toContain('## heal: 1 check is incomplete');
});

it('goes on to the other checks when the suite hangs, and fails only if asked to', async () => {
  const hanging = `${feeTest([100, 5], [101, 0])}\ntest('waits', () => new Promise(() => setInterval(() => {}, 99)));\n`;
  const origin = branchWith({ 'src/fee.js': DISCOUNTED, 'test/fee.test.js': hanging });
  const job = await reviewOf(origin, {
    checks: 'tests coverage mutants',
    'time-budget': '8s',
    'min-mutation-score': 1,
  });
  expect(placesOf(job)).toEqual(['warning Changed-line coverage: incomplete', 'error Surviving mutants: incomplete']);
  expect(job.commands[0].message).toContain('Raise `time-budget`');
  expect(job.outputs).toMatchObject({ result: 'failed', 'weakened-tests': '0', coverage: '', 'mutation-score': '' });
});

// These come last, as they hand the runner's folder to another user.
it('reviews a pull request as the recipe does, where user namespaces are refused', async (context) => {
  const origin = branchWith({ 'src/fee.js': DISCOUNTED, 'test/fee.test.js': feeTest([100, 5]) });
  // The merge has each line two further down than the pull request does.
  advanceMain(origin, { 'src/fee.js': `// Fees.\n\n${fee('fee')}`, 'src/tip.js': fee('gratuity') });
  const job = await reviewOf(origin, RECIPE.jobs.review.steps.at(-1).with, on(context, 'landlock', origin));
  expect(placesOf(job), job.log).toEqual([
    'error Weakened tests: failed',
    'error Changed-line coverage: failed',
    'error Weakened test test/fee.test.js',
    'error Not covered src/fee.js 6',
    'warning Changed behaviour src/fee.js 1',
    // The mutants of line 2 survive too, but it was not touched.
    'warning Surviving mutant src/fee.js 5',
  ]);
  expect(job.passed).toBe(false);
  expect(job.outputs).toMatchObject({
    complete: 'true',
    coverage: '50',
    'weakened-tests': '1',
    'behaviour-changes': '1',
  });
  expect(job.summary).toMatch(/\[`src\/fee.js:3`\]\(https:.*#L3\) \| `fee\(7\)` \| `5` \| `1` \| No test notices/);
  expect(fs.readFileSync(job.outputs['summary-file'], 'utf8')).toBe(job.summary);
});

it('runs nothing unconfined unless it is told to, and then says so', async (context) => {
  const review = (inputs) => {
    const origin = branchWith({ 'src/fee.js': DISCOUNTED });
    return reviewOf(origin, { checks: 'mutants', ...inputs }, on(context, 'none', origin));
  };
  expect(await review({ 'fail-on': 'incomplete' })).toMatchObject({
    passed: false,
    commands: [{ command: 'error', message: expect.stringContaining('set `unconfined: true`') }],
  });
  const job = await review({ unconfined: true });
  expect(placesOf(job)).toEqual(['warning Surviving mutant src/fee.js 5']);
  expect(job.summary).toContain('Confinement is turned off');
});

/** Serves `origin` over HTTP to whoever has the token, and gives its address. */
async function privateServer(origin, token) {
  const server = http.createServer(async (request, response) => {
    if (request.headers.authorization !== `Basic ${btoa(`x-access-token:${token}`)}`)
      return response.writeHead(401).end();
    const [PATH_INFO, QUERY_STRING = ''] = request.url.split('?');
    const backend = spawn('git', ['http-backend'], {
      env: isolatedEnvironment({
        ...{ GIT_PROJECT_ROOT: origin.root, GIT_HTTP_EXPORT_ALL: '1', GIT_PROTOCOL: request.headers['git-protocol'] },
        ...{ PATH_INFO, QUERY_STRING, REQUEST_METHOD: request.method, CONTENT_TYPE: request.headers['content-type'] },
      }),
    });
    request.pipe(backend.stdin);
    const answer = await buffer(backend.stdout);
    const type = /^Content-Type: (.*)/m.exec(answer.toString())[1];
    response.writeHead(200, { 'Content-Type': type }).end(answer.subarray(answer.indexOf('\r\n\r\n') + 4));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}
