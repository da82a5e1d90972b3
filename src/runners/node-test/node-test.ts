import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import picomatch from 'picomatch';
import { compareText, packagePath } from '../../system/paths.ts';
import { escapeRegExp } from '../../system/wording.ts';
import { type ScriptCall, runNode, scriptCall } from '../javascript/launch.ts';
import { placeAmongPaths } from '../javascript/placement.ts';
import { JAVASCRIPT } from '../javascript/runner.ts';
import { findInvocation } from '../javascript/scripts.ts';
import { withV8Coverage } from '../javascript/v8-coverage.ts';
import type { Job, Runner } from '../runner.ts';
import { onDisk } from '../tree.ts';

const FLAGS = {
  valued:
    /^(-r|-C|--(require|import|loader|experimental-loader|conditions|env-file(-if-exists)?|disable-warning|unhandled-rejections|tsconfig|(experimental-)?test-(isolation|global-setup|rerun-failures|reporter|reporter-destination|name-pattern|skip-pattern|concurrency|timeout|shard|coverage-\w+)))$/,
  dropped:
    /^--(test|watch|test-reporter.*|test-coverage-.*|experimental-test-coverage|test-update-snapshots|test-rerun-failures|test-shard)$/,
};

const TAKES_GLOBS = parseInt(process.versions.node, 10) > 20;

export const nodeTest: Runner = {
  ...JAVASCRIPT,
  loaderAdvice: 'Install tsx, and make `tsx --test` the test script.',
  fromScript({ path: folder }) {
    const throughTsx = findInvocation(folder, /(^|\/)tsx$/, '--test');
    if (throughTsx) return { ...throughTsx, args: ['--import', 'tsx', ...throughTsx.args] };
    return findInvocation(folder, /^node$/, '--test');
  },
  isConfigured: () => false,
  placeFor: (suite, file) => placeAmongPaths(suite, file, FLAGS.valued),
  fallbackFor: /node:test/,
  async run(job) {
    const call = withTsconfigVariable(await scriptCall(job, FLAGS));
    const args = [
      ...call.flags,
      // Without it, a stack names the lines of the compiled code.
      '--enable-source-maps',
      '--test',
      `--test-reporter=${pathToFileURL(packagePath('dist/node-test-reporter.cjs')).href}`,
      ...(job.request.names ?? []).map((name) => `--test-name-pattern=/^${escapeRegExp(name)}$/`),
      ...(job.files?.map(literalPath) ?? pathsOf(job, call)),
    ];
    const result = await withV8Coverage(job, (env) => runNode(job, call, args, env));
    // The script may name a place for tests that nobody has written yet.
    const isEmpty =
      !job.files && /^Could not find /.test(result.process.stderr) && !job.suite.repoFiles.some(job.suite.isTest);
    return isEmpty ? { ...result, events: [{ kind: 'end' }] } : result;
  },
};

/** tsx is loaded into node, which does not know its flag. */
function withTsconfigVariable(call: ScriptCall): ScriptCall {
  const at = call.flags.findIndex((flag) => /^--tsconfig(=|$)/.test(flag));
  if (at === -1) return call;
  const joined = call.flags[at]?.split('=')[1];
  const env = { ...call.env, TSX_TSCONFIG_PATH: joined ?? call.flags[at + 1] };
  return { ...call, env, flags: call.flags.toSpliced(at, joined === undefined ? 2 : 1) };
}

/** A route's folder, such as `[id]`, would be read as a pattern that matches nothing. */
function literalPath(file: string): string {
  return TAKES_GLOBS ? file.replace(/[[*?(]/g, '[$&]') : file;
}

/** Node 20 takes no globs, and refuses a path that matches nothing. */
function pathsOf(job: Job, { paths }: ScriptCall): string[] {
  if (TAKES_GLOBS) return paths;
  const cwd = onDisk(job.tree, job.cwd);
  return paths.flatMap((pattern) => {
    const { base, isGlob } = picomatch.scan(pattern);
    if (!isGlob || fs.existsSync(path.resolve(cwd, pattern))) return pattern;
    const matches = filesUnder(cwd, base).filter((file) => picomatch.isMatch(file, pattern));
    return matches.length > 0 ? matches.sort(compareText) : pattern;
  });
}

function filesUnder(cwd: string, folder: string): string[] {
  const absolute = path.resolve(cwd, folder);
  return (fs.existsSync(absolute) ? fs.readdirSync(absolute, { withFileTypes: true }) : []).flatMap((entry) => {
    const file = path.posix.join(folder, entry.name);
    if (!entry.isDirectory()) return file;
    return /^(node_modules|\..*)$/.test(entry.name) ? [] : filesUnder(cwd, file);
  });
}
