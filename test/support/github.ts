// As much of GitHub's runner as action.yml needs: its steps, their files, and the commands that they print.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import { REGISTRY_SETTINGS } from './checkout.ts';
import { Sandbox, isolatedEnvironment } from './sandbox.ts';

/** What actions/checkout leaves by default: one commit, no branch and no credentials. */
export function checkOut(origin, ref, flags = ['--depth=1']) {
  const clone = new Sandbox();
  clone.git('init', '--quiet');
  clone.git('remote', 'add', 'origin', `file://${origin.root}`);
  clone.git('fetch', '--quiet', '--no-tags', ...flags, 'origin', `+${origin.git('rev-parse', ref)}:refs/remotes/job`);
  clone.git('checkout', '--quiet', '--detach', 'refs/remotes/job');
  return clone;
}

/** Makes the merge of `branch` into main, as `refs/pull/1/merge`, and gives the event. */
export function pullRequest(origin, branch) {
  const [base, head] = ['main', branch].map((ref) => origin.git('rev-parse', ref));
  origin.git('switch', '--quiet', '--detach', 'main');
  origin.git('merge', '--quiet', '--no-ff', '--no-edit', branch);
  origin.git('update-ref', 'refs/pull/1/merge', 'HEAD');
  origin.git('switch', '--quiet', branch);
  return { name: 'pull_request', pull_request: { base: { sha: base }, head: { sha: head } } };
}

const evaluated = (template, context) =>
  String(template ?? '').replace(
    /\$\{\{ (.+?) \}\}/g,
    (_, name) => name.split('.').reduce((value, key) => value?.[key], context) ?? '',
  );

const mapped = (object = {}, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

/** `runner` is a folder that holds the action in `action`. Its `temp` lasts from call to call, as in one job. */
export async function runAction(runner, workspace, { event, inputs = {}, env = {}, launcher = [] }) {
  const action = parse(fs.readFileSync(path.join(runner, 'action/action.yml'), 'utf8'));
  const github = { token: 'ghs_0123456789abcdefghij' };
  const defaults = mapped(action.inputs, (input) => evaluated(input.default, { github }));
  const context = { github, inputs: { ...defaults, ...inputs }, steps: {} };
  fs.mkdirSync(path.join(runner, 'temp'), { recursive: true });
  const job = { passed: true, log: '', summary: '', path: [] };
  for (const step of action.runs.steps) {
    const [, name, unwanted] = step.if ? /^(\S+) != '(.*)'$/.exec(step.if) : [];
    if (!job.passed || (name && evaluated(`\${{ ${name} }}`, context) === unwanted)) continue;
    const files = new Sandbox(fs.mkdtempSync(path.join(runner, 'temp/step-')));
    files.write({
      script: evaluated(step.run, context),
      event: JSON.stringify(event),
      output: '',
      path: '',
      summary: '',
    });
    const [program, ...args] = [...launcher, 'bash', '--noprofile', '--norc', '-eo', 'pipefail', files.path('script')];
    const child = spawn(program, args, {
      cwd: workspace.path(evaluated(step['working-directory'], context)),
      env: isolatedEnvironment({
        ...{ CI: 'true', GITHUB_ACTIONS: 'true', RUNNER_TEMP: path.join(runner, 'temp'), ...REGISTRY_SETTINGS },
        ...{ GITHUB_SERVER_URL: 'https://github.invalid', GITHUB_REPOSITORY: 'shop/shop' },
        ...{ GITHUB_EVENT_NAME: event.name, GITHUB_EVENT_PATH: files.path('event') },
        ...{ GITHUB_OUTPUT: files.path('output'), GITHUB_PATH: files.path('path') },
        ...{ GITHUB_STEP_SUMMARY: files.path('summary'), GITHUB_ACTION_PATH: path.join(runner, 'action') },
        ...env,
        ...mapped(step.env, (value) => evaluated(value, context)),
      }),
    });
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    const outputs = [...files.read('output').matchAll(/^(.+?)=(.*)/gm)].map((line) => line.slice(1));
    context.steps[step.id] = { outputs: Object.fromEntries(outputs) };
    job.passed = status === 0;
    job.log += stdout + stderr;
    job.summary += files.read('summary');
    job.path.push(...files.read('path').split('\n').filter(Boolean));
  }
  const outputs = mapped(action.outputs, ({ value }) => evaluated(value, context));
  return { ...job, outputs, commands: commandsIn(job.log) };
}

/** Each line that the runner would obey, in either of its two notations. */
export function commandsIn(log) {
  const unescaped = (value) => value.replace(/%(0D|0A|3A|2C|25)/g, decodeURIComponent);
  return log.split(/[\r\n]/).flatMap((line) => {
    const [, command, properties = '', message] =
      /^\s*::(\S+?)(?: (.*?))?::(.*)/.exec(line) ?? /##\[([^\s\]]+)(?: (.*?))?\](.*)/.exec(line) ?? [];
    const pairs = [...properties.matchAll(/([^,=]+)=([^,]*)/g)].map(([, name, value]) => [name, unescaped(value)]);
    return command ? { command, ...Object.fromEntries(pairs), message: unescaped(message) } : [];
  });
}
