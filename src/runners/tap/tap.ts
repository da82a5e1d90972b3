import fs from 'node:fs';
import path from 'node:path';
import { packagePath } from '../../system/paths.ts';
import { excludedBy } from '../javascript/coverage-settings.ts';
import { withCrash } from '../javascript/crash.ts';
import { installedRunner, isAtLeast } from '../javascript/installed.ts';
import { runNode, scriptCall } from '../javascript/launch.ts';
import { pathsAmong, placeAmongGlobs } from '../javascript/placement.ts';
import { npmRunner } from '../javascript/runner.ts';
import { findInvocation } from '../javascript/scripts.ts';
import { withV8Coverage } from '../javascript/v8-coverage.ts';
import type { RunEvent } from '../run-event.ts';
import type { Job, JobResult, Runner, Suite } from '../runner.ts';
import { onDisk } from '../tree.ts';
import { applyCoverageMap } from './coverage-map.ts';
import { grepFlags } from './grep.ts';
import { eventsOfFile } from './results.ts';
import { coverageScope, tapSettings } from './settings.ts';
import { readStream } from './stream.ts';

const FLAGS = {
  valued:
    /^(-[RrgtjosdMf]|--(reporter(-arg|-file)?|grep|timeout|jobs|output-(file|dir)|save|coverage-(map|report|exclude)|(node|test|nyc)-arg|test-(env|regex|ignore)|branches|functions|lines|statements|before|after|rcfile|include|exclude|files|plugin|serial|tsconfig|libtap-settings))$/,
  dropped:
    /^(-[bBcwn]|-[RrosdMf].*|--(no-)?(reporter.*|bail|color|watch|changed|snapshot|save|output-.*|cov|coverage.*|check-coverage|100|branches|functions|lines|statements|nyc-arg|browser|show-.*|(disable|allow-\w+)-coverage))$/,
};
const USUAL_FILES = ['**/{test,tests,__tests__}/**/*.*', '**/*.{test,spec}.*'];

export const tap: Runner = {
  ...npmRunner('tap', /^\.taprc/),
  loaderAdvice: 'Install ts-node, and add `--ts --jsx` to tap in the test script.',
  fromScript: (folder) => findInvocation(folder.path, /(^|\/)tap$/),
  placeFor,
  async run(job) {
    const settings = tapSettings(job.cwd, job.suite.invocation.args);
    // A run of chosen files is asked what they execute, and not what the project credits them with.
    const [map] = job.request.coverage && !job.files ? settings('coverage-map') : [];
    const result = await withV8Coverage(job, (env) => runChosen(job, env, map));
    if (!job.request.coverage) return result;
    const isLeftOut = excludedBy(job, coverageScope(settings));
    const isWhole = result.events.some(({ kind }) => kind === 'end');
    const measured = isWhole && result.coverage ? [...result.coverage] : undefined;
    return {
      ...result,
      coverage: measured && new Map(measured.filter(([file]) => !isLeftOut(file))),
      excludes: (file) => isLeftOut(file) || (result.excludes?.(file) ?? false),
    };
  },
};

/** A name that is put together as the tests run can lie at any depth, and then the whole file has to run. */
async function runChosen(job: Job, env: NodeJS.ProcessEnv, map: string | undefined): Promise<JobResult> {
  const grep = await grepFlags(job);
  const result = await runTap(job, grep, env, map);
  const seen = new Set(result.events.map((event) => event.kind === 'test' && event.name));
  const hasFailed = result.events.some((event) => 'error' in event && event.error);
  const isDone = hasFailed || result.process.timedOut || (job.request.names ?? []).every((name) => seen.has(name));
  return isDone ? result : runTap(job, [], env, map);
}

async function runTap(job: Job, grep: string[], env: NodeJS.ProcessEnv, map: string | undefined): Promise<JobResult> {
  const { program, version } = await installedRunner(job, 'tap');
  const call = await scriptCall(job, FLAGS);
  const paths = job.files?.map((file) => path.relative(job.cwd, file)) ?? call.paths.filter((word) => word !== 'run');
  const preload = map === undefined ? [] : ['--require', packagePath('dist/tap-preload.cjs')];
  const args = [...preload, program, ...call.flags, ...ownFlags(job, version), ...grep, ...paths];
  const ownFolder = onDisk(job.tree, path.join(job.cwd, '.tap'));
  const hadFolder = fs.existsSync(ownFolder);
  const { process } = await runNode(job, call, args, { ...env, TAP_SNAPSHOT: undefined, TAP_BAIL: undefined });
  if (!hadFolder) fs.rmSync(ownFolder, { recursive: true, force: true });
  const { points, isComplete, bailOut } = readStream(process.stdout);
  // Up to tap 16, a pattern that matches no file is reported as a test that fails.
  const files = points.filter(({ name }) => name !== 'no tests specified' && !name.includes('*'));
  if (map !== undefined && !process.timedOut) {
    const tests = files.map(({ name }) => name);
    await applyCoverageMap(job, map, env.NODE_V8_COVERAGE ?? '', tests);
  }
  const events: RunEvent[] = files.flatMap((file) => eventsOfFile(file, process.stderr));
  const isEmpty = points.length === 0 && /^No (valid )?test files found/m.test(process.stderr);
  if (bailOut !== undefined && !job.request.bail)
    events.push({ kind: 'load_error', file: '', error: { message: `A test stopped the run: ${bailOut}` } });
  else if (isComplete || isEmpty || bailOut !== undefined) events.push({ kind: 'end' });
  return withCrash({ process, events });
}

/** They outrank the project's settings, so that no run stops early, writes a file or leaves tests out. */
function ownFlags({ request, workFolder }: Job, version: string): string[] {
  const outputs = ['save', 'output-file', 'output-dir'];
  // Up to tap 16 these cannot be turned off, only led elsewhere.
  const own = isAtLeast(version, '18')
    ? ['--disable-coverage', '--allow-empty-coverage', '--coverage-report=none', ...outputs.map((name) => `--${name}=`)]
    : ['--no-coverage', '--no-check-coverage', ...outputs.map((name) => `--${name}=${path.join(workFolder, name)}`)];
  return [...own, '--reporter=tap', '--no-snapshot', '--no-changed', request.bail ? '--bail' : '--no-bail'];
}

function placeFor(suite: Suite, file: string, root: string): string {
  const settings = tapSettings(path.join(root, suite.folder), suite.invocation.args);
  const named = pathsAmong(suite.invocation.args, FLAGS.valued).filter((word) => word !== 'run');
  const globs = [named, settings('files'), settings('include')].find(({ length }) => length > 0) ?? USUAL_FILES;
  return placeAmongGlobs(suite, file, [...globs, ...settings('exclude').map((glob) => `!${glob}`)]);
}
