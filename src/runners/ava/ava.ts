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
  valued: /^(-[cmT]|--(concurrency|match|timeout|config|node-arguments))$/,
  dropped: /^(-[tuw]|--(tap|update-snapshots|watch|(no-)?fail-fast|color))$/,
};
const CONFIG_FILES = ['js', 'cjs', 'mjs'].map((extension) => `ava.config.${extension}`);
const USUAL_FILES = ['**/*.{test,spec}.*', '**/{test,tests,__tests__}/**/*.*', '**/test-*.*', '{,src/,source/}test.*'];

export const ava: Runner = {
  ...npmRunner('ava', /^ava\.config\./),
  loaderAdvice:
    "Install tsx, and give ava's settings the file's extension under `extensions`, and `--import=tsx` under `nodeArguments`.",
  fromScript: (folder) => findInvocation(folder.path, /(^|\/)ava$/),
  placeFor: (suite, file, root) => placeAmongGlobs(suite, file, testGlobs(suite, root)),
  async run(job) {
    const { folder, program } = await installedRunner(job, 'ava');
    const call = await scriptCall(job, FLAGS);
    const args = [packagePath('dist/ava-launcher.cjs'), folder, program, ...call.paths, ...call.flags, '--no-color'];
    return withCrash(await withV8Coverage(job, (env) => runNode(job, call, args, env)));
  },
};

function testGlobs({ folder, invocation: { args }, repoFiles, isTest }: Suite, root: string): string[] {
  const text = settingsText(path.join(root, folder), [...valuesOfFlag(args, /^--config$/), ...CONFIG_FILES], 'ava');
  const named = pathsAmong(args, FLAGS.valued);
  const globs = named.length > 0 ? named : stringsAt(text, 'files');
  const takesTypeScript =
    /extensions|typescript/.test(text) || repoFiles.some((file) => /\.[cm]?tsx?$/.test(file) && isTest(file));
  return [
    ...(globs.every((glob) => glob.startsWith('!')) ? USUAL_FILES : []),
    ...globs,
    ...(takesTypeScript ? [] : ['!**/*.{ts,tsx,mts,cts}']),
  ];
}
