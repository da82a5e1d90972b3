import fs from 'node:fs';
import path from 'node:path';
import { readTextIn } from '../../system/files.ts';
import { packagePath } from '../../system/paths.ts';
import { withChildren } from '../javascript/child-coverage.ts';
import { crashIn } from '../javascript/crash.ts';
import { inNodeModules, installedRunner, isAtLeast } from '../javascript/installed.ts';
import { type ScriptCall, namePattern, runNode, scriptCall } from '../javascript/launch.ts';
import { installCommand, installedPackage } from '../javascript/manifest.ts';
import { isMapped } from '../javascript/plug-and-play.ts';
import { npmRunner } from '../javascript/runner.ts';
import { findInvocation } from '../javascript/scripts.ts';
import { toolMissing } from '../missing.ts';
import type { Job, Runner, SuitePlace } from '../runner.ts';
import { NEEDS_PROVIDER } from './coverage-scope.ts';

const FLAGS = {
  valued:
    /^(-[cprt]|--(browser|changed|diff|repeats|execArgv|tagsFilter|slowTestThreshold|attachmentsDir|vmMemoryLimit|root|config|dir|mode|project|workspace|environment|pool|reporter|outputFile.*|testNamePattern|exclude|shard|retry|bail|(test|hook|teardown)-?[tT]imeout|(max|min)-?\w+|configLoader|(coverage|browser|typecheck|sequence|retry|expect|poolOptions)\.(?!enabled$|only$).+))$/,
  dropped:
    /^(-[uw]|--(run|(no-)?watch|typecheck(\.enabled)?|ui|open|update|changed|bail|shard|reporter|outputFile.*|(no-)?coverage(\.(enabled|reporter|reportOnFailure|reportsDirectory|thresholds.*|thresholdAutoUpdate))?))$/,
};

const WITHOUT_PROVIDER = { ...FLAGS, dropped: new RegExp(`${FLAGS.dropped.source}|^--coverage\\.provider$`) };

export const vitest: Runner = {
  ...npmRunner('vitest', /^vitest\.(config|workspace)\./),
  fromScript: (folder) => findInvocation(folder.path, /(^|\/)vitest(\.mjs)?$/),
  async run(job) {
    const { names, shuffleSeed, coverage } = job.request;
    const { program, version } = await installedRunner(job, 'vitest');
    const call = await scriptCall(job, coverageProviders(job).length > 0 ? FLAGS : WITHOUT_PROVIDER);
    const result = await runNode(job, call, [
      program,
      'run',
      ...(job.files ?? call.paths.filter((word, at) => at > 0 || !/^(run|watch|dev)$/.test(word))),
      ...call.flags,
      `--reporter=${moduleIn(job.workFolder, 'vitest-reporter')}`,
      ...(names ? [`--testNamePattern=${namePattern(names)}`] : []),
      ...(shuffleSeed === undefined ? [] : ['--sequence.shuffle.tests', `--sequence.seed=${shuffleSeed}`]),
      ...(coverage ? coverageFlags(job, call, version) : ['--no-coverage.enabled']),
    ]);
    const { events, process } = result;
    const startupError = /Startup Error.*\n([^]*)/.exec(process.stderr)?.[1];
    if (process.stderr.includes(NEEDS_PROVIDER)) {
      const install = installCommand({ root: job.tree.root, path: job.cwd }, `@vitest/coverage-v8@${version}`);
      throw toolMissing(job, 'coverage', '@vitest/coverage-v8', install);
    }
    if (events.length === 0 && startupError !== undefined) events.push(crashIn('', startupError));
    return withChildren(job, result);
  },
};

/**
 * vitest passes a reporter or provider through Vite, which cannot read CommonJS, and in some versions no file outside the project.
 * A module in a folder called node_modules is left to Node.
 */
function moduleIn(workFolder: string, entry: string): string {
  const file = path.join(workFolder, 'node_modules', `${entry}.mjs`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const built = JSON.stringify(packagePath(`dist/${entry}.cjs`));
  fs.writeFileSync(
    file,
    `import { createRequire } from 'node:module';\nexport default createRequire(${built})(${built});\n`,
  );
  return file;
}

/** vitest looks from the project, and from version 4 also from its own folder. */
function coverageProviders(place: SuitePlace): string[] {
  const own = inNodeModules(place, 'vitest');
  const folder = own && isAtLeast(own.version ?? '', '4') ? own.folder : place.cwd;
  return ['v8', 'istanbul'].filter(
    (name) =>
      isMapped(place, `@vitest/coverage-${name}`) ||
      [place.cwd, folder].some((from) => installedPackage(from, `@vitest/coverage-${name}`)),
  );
}

function coverageFlags(job: Job, call: ScriptCall, version: string): string[] {
  return [
    '--coverage.enabled',
    '--coverage.reportOnFailure',
    '--coverage.reporter=json',
    `--coverage.reportsDirectory=${path.join(job.workFolder, 'coverage')}`,
    // It would rewrite the project's configuration file. Early versions take `=false` for a text, and so for true.
    isAtLeast(version, '1') ? '--no-coverage.thresholds.autoUpdate' : '--no-coverage.thresholdAutoUpdate',
    ...(hasOwnProvider(job, call) ? [] : providerFlags(job)),
  ];
}

function providerFlags(job: Job): string[] {
  const [first, second] = coverageProviders(job);
  if (first) return second ? [] : [`--coverage.provider=${first}`];
  return [
    '--coverage.provider=custom',
    `--coverage.customProviderModule=${moduleIn(job.workFolder, 'vitest-provider')}`,
  ];
}

function hasOwnProvider({ cwd }: Job, { flags }: ScriptCall): boolean {
  if (flags.some((flag) => /^--coverage\.(provider|customProviderModule)/.test(flag))) return true;
  const configs = fs.readdirSync(cwd).filter((name) => /^vite(st)?\.config\./.test(name));
  return configs.some((name) => readTextIn(cwd, name)?.includes('customProviderModule'));
}
