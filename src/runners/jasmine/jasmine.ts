import path from 'node:path';
import { packagePath } from '../../system/paths.ts';
import { withCrash } from '../javascript/crash.ts';
import { installedRunner } from '../javascript/installed.ts';
import { runNode, scriptCall } from '../javascript/launch.ts';
import { pathsAmong, placeAmongGlobs } from '../javascript/placement.ts';
import { npmRunner } from '../javascript/runner.ts';
import { findInvocation } from '../javascript/scripts.ts';
import { settingsText, stringsAt, valuesOfFlag } from '../javascript/settings.ts';
import { withV8Coverage } from '../javascript/v8-coverage.ts';
import type { Runner, Suite } from '../runner.ts';

const FLAGS = {
  valued: /^--(config|require|helper|filter|reporter|seed)$/,
  dropped: /^--(reporter|parallel|fail-fast|stop-on-failure|random|seed|color)$/,
};
const CONFIG_FILES = ['mjs', 'json', 'js'].map((extension) => `spec/support/jasmine.${extension}`);

export const jasmine: Runner = {
  ...npmRunner('jasmine', /^jasmine\.json$/),
  loaderAdvice: 'Install tsx, and add `--require=tsx/cjs` to jasmine in the test script.',
  fromScript({ path: folder }) {
    const throughTsNode = findInvocation(folder, /(^|\/)jasmine-ts$/);
    if (throughTsNode) return { ...throughTsNode, nodeFlags: ['--require', 'ts-node/register'] };
    return findInvocation(folder, /(^|\/)jasmine(\.js)?$/);
  },
  sharedProcess: true,
  placeFor: (suite, file, root) => placeAmongGlobs(suite, file, specGlobs(suite, root)),
  async run(job) {
    const { folder, program } = await installedRunner(job, 'jasmine');
    const call = await scriptCall(job, FLAGS);
    const launcher = ['--enable-source-maps', packagePath('dist/jasmine-launcher.cjs'), folder, program];
    const args = [...launcher, ...call.flags, ...call.paths];
    return withCrash(await withV8Coverage(job, (env) => runNode(job, call, args, env)));
  },
};

function specGlobs({ folder, invocation: { args } }: Suite, root: string): string[] {
  // jasmine takes `NAME=value` among its paths.
  const named = pathsAmong(args, FLAGS.valued).filter((word) => !word.includes('='));
  if (named.length > 0) return named;
  const cwd = path.join(root, folder);
  const inScripts = /JASMINE_CONFIG_PATH=([\w./-]+)/.exec(settingsText(cwd, [], 'scripts'))?.[1];
  const text = settingsText(cwd, [...valuesOfFlag(args, /^--config$/), inScripts, ...CONFIG_FILES], 'jasmine');
  const [specFolder = ''] = stringsAt(text, 'spec_dir');
  return stringsAt(text, 'spec_files').map((glob) =>
    glob.replace(/^(!?)(.*)/, (_, sign: string, rest: string) => sign + path.posix.join(specFolder, rest)),
  );
}
