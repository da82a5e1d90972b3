import path from 'node:path';
import { packagePath } from '../../system/paths.ts';
import { crashIn } from '../javascript/crash.ts';
import { installedRunner, isAtLeast } from '../javascript/installed.ts';
import { runNode, scriptCall } from '../javascript/launch.ts';
import { placeAmongPaths } from '../javascript/placement.ts';
import { npmRunner } from '../javascript/runner.ts';
import { findInvocation } from '../javascript/scripts.ts';
import { withV8Coverage } from '../javascript/v8-coverage.ts';
import type { Job, Runner } from '../runner.ts';

const FLAGS = {
  valued:
    /^(-[fgjnOrRstu]|--(require|import|loader|experimental-loader|file|config|package|opts|ui|reporter(-options?)?|timeouts?|slow|f?grep|globals?|extension|ignore|exclude|spec|retries|jobs|compilers|node-option|watch-\w+|unhandled-rejections|conditions|env-file))$/,
  dropped: /^(-[bjOpRw]|--(reporter(-options?)?|watch.*|bail|parallel|jobs|(no-)?exit))$/,
};

export const mocha: Runner = {
  ...npmRunner('mocha', /^\.mocharc\./),
  loaderAdvice: 'Install tsx, and add `--import tsx` to mocha in the test script.',
  fromScript: (folder) => findInvocation(folder.path, /(^|\/)_?mocha(\.js)?$/),
  sharedProcess: true,
  placeFor: (suite, file) =>
    placeAmongPaths(
      suite,
      file,
      FLAGS.valued,
      suite.repoFiles.some((other) => /\.mocharc\.|mocha\.opts$/.test(other)) ? [] : ['test'],
    ),
  async run(job) {
    const { program, version } = await installedRunner(job, 'mocha');
    const call = await scriptCall(job, FLAGS);
    const args = [
      program,
      ...(job.files ?? call.paths),
      ...call.flags,
      ...['--exit', '--reporter', packagePath('dist/mocha-reporter.cjs')],
      ...(isAtLeast(version, '8') ? ['--no-parallel'] : []),
    ];
    const result = await withV8Coverage(job, (env) => runNode(job, call, args, env));
    const { events, process } = result;
    if (events.length > 0 || process.timedOut) return result;
    const isEmpty = /No test files found|cannot resolve path \(or pattern\)/.test(process.stderr);
    return {
      ...result,
      events: [isEmpty ? { kind: 'end' } : crashIn(blamedFile(job, process.stderr), process.stderr)],
    };
  },
};

/** mocha stops at the first file that does not load, and only the error's text tells which it was. */
function blamedFile({ tree, suite, files }: Job, stderr: string): string {
  const tests = [...(files ?? []), ...suite.repoFiles.filter(suite.isTest).map((file) => path.join(tree.root, file))];
  return tests.find((file) => stderr.includes(file)) ?? (files?.length === 1 ? (files[0] ?? '') : '');
}
