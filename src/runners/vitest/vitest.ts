import fs from 'node:fs';
import path from 'node:path';
import { readTextIfPresent } from '../../system/files.ts';
import { packagePath } from '../../system/paths.ts';
import { excludedBy, settingsIn } from '../javascript/coverage-settings.ts';
import { crashIn } from '../javascript/crash.ts';
import { checkInstalled, inNodeModules, installedRunner } from '../javascript/installed.ts';
import { type ScriptCall, namePattern, runNode, scriptCall } from '../javascript/launch.ts';
import { JAVASCRIPT_FILES, installCommand, installedPackage, manifestIn, usesTool } from '../javascript/manifest.ts';
import { isMapped } from '../javascript/plug-and-play.ts';
import { unloadedCoverage } from '../javascript/probes.ts';
import { findInvocation } from '../javascript/scripts.ts';
import { toolMissing } from '../missing.ts';
import { readCoverage } from '../reports.ts';
import type { Job, Runner, SuitePlace } from '../runner.ts';

const FLAGS = {
  valued:
    /^(-[cprt]|--(browser|changed|diff|repeats|execArgv|tagsFilter|slowTestThreshold|attachmentsDir|vmMemoryLimit|root|config|dir|mode|project|workspace|environment|pool|reporter|outputFile.*|testNamePattern|exclude|shard|retry|bail|(test|hook|teardown)-?[tT]imeout|(max|min)-?\w+|configLoader|(coverage|browser|typecheck|sequence|retry|expect|poolOptions)\.(?!enabled$|only$).+))$/,
  dropped:
    /^(-[uw]|--(run|(no-)?watch|typecheck(\.enabled)?|ui|open|update|changed|bail|shard|reporter|outputFile.*|(no-)?coverage(\.(enabled|reporter|reportOnFailure|reportsDirectory|thresholds.*))?))$/,
};

export const vitest: Runner = {
  manifests: ['package.json'],
  handles: JAVASCRIPT_FILES,
  fromScript: (folder) => findInvocation(folder.path, /(^|\/)vitest(\.mjs)?$/),
  isConfigured: (folder) => usesTool(folder, 'vitest', /^vitest\.(config|workspace)\./),
  checkTools: (place) => void coverageProviders(place),
  unloaded: unloadedCoverage,
  async run(job) {
    const { names, shuffleSeed, bail, coverage } = job.request;
    const { program } = await installedRunner(job, 'vitest');
    const call = await scriptCall(job, FLAGS);
    const result = await runNode(job, call, [
      program,
      'run',
      ...(job.files ?? call.paths.filter((word, at) => at > 0 || !/^(run|watch|dev)$/.test(word))),
      ...call.flags,
      `--reporter=${reporterIn(job.workFolder)}`,
      ...(names ? [`--testNamePattern=${namePattern(names)}`] : []),
      ...(shuffleSeed === undefined ? [] : ['--sequence.shuffle.tests', `--sequence.seed=${shuffleSeed}`]),
      ...(bail ? ['--bail=1'] : []),
      ...(coverage ? coverageFlags(job, call) : ['--no-coverage.enabled']),
    ]);
    const { events, process } = result;
    const startupError = /Startup Error.*\n([^]*)/.exec(process.stderr)?.[1];
    if (events.length === 0 && startupError !== undefined) events.push(crashIn('', startupError));
    return {
      ...result,
      coverage: await readCoverage(job, path.join(job.workFolder, 'coverage/coverage-final.json')),
      excludes: excludedBy(job, settingsIn(events)),
    };
  },
};

/**
 * vitest passes a reporter through Vite, which cannot read CommonJS, and in some versions no file outside the project.
 * A module in a folder called node_modules is left to Node.
 */
function reporterIn(workFolder: string): string {
  const file = path.join(workFolder, 'node_modules', 'reporter.mjs');
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const reporter = JSON.stringify(packagePath('dist/vitest-reporter.cjs'));
  fs.writeFileSync(
    file,
    `import { createRequire } from 'node:module';\nexport default createRequire(${reporter})(${reporter});\n`,
  );
  return file;
}

function coverageProviders(place: SuitePlace): string[] {
  checkInstalled(place, 'vitest');
  const { folder = place.cwd, version = manifestIn(place.cwd).devDependencies?.vitest ?? 'latest' } =
    inNodeModules(place, 'vitest') ?? {};
  const providers = ['v8', 'istanbul'].filter(
    (name) =>
      isMapped(place, `@vitest/coverage-${name}`) ||
      [place.cwd, folder].some((from) => installedPackage(from, `@vitest/coverage-${name}`)),
  );
  if (providers.length > 0) return providers;
  const install = installCommand({ root: place.tree.root, path: place.cwd }, `@vitest/coverage-v8@${version}`);
  throw toolMissing(place, 'coverage', '@vitest/coverage-v8', install);
}

function coverageFlags(job: Job, call: ScriptCall): string[] {
  const providers = coverageProviders(job);
  return [
    '--coverage.enabled',
    '--coverage.reportOnFailure',
    '--coverage.reporter=json',
    `--coverage.reportsDirectory=${path.join(job.workFolder, 'coverage')}`,
    // It would rewrite the project's configuration file. Early versions take `=false` for a text, and so for true.
    '--no-coverage.thresholds.autoUpdate',
    ...(providers.length === 1 && !hasOwnProvider(job, call) ? [`--coverage.provider=${providers[0]}`] : []),
  ];
}

function hasOwnProvider({ cwd }: Job, { flags }: ScriptCall): boolean {
  if (flags.some((flag) => flag.startsWith('--coverage.provider'))) return true;
  const configs = fs.readdirSync(cwd).filter((name) => /^vite(st)?\.config\./.test(name));
  return configs.some((name) => readTextIfPresent(path.join(cwd, name))?.includes('customProviderModule'));
}
