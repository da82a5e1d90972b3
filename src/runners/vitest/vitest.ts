import fs from 'node:fs';
import path from 'node:path';
import { packagePath } from '../../system/paths.ts';
import { excludedBy, settingsIn } from '../javascript/coverage-settings.ts';
import { crashIn } from '../javascript/crash.ts';
import { installedRunner, namePattern, runNode, scriptCall } from '../javascript/launch.ts';
import { JAVASCRIPT_FILES, installCommand, installedPackage, usesTool } from '../javascript/manifest.ts';
import { unloadedCoverage } from '../javascript/probes.ts';
import { findInvocation } from '../javascript/scripts.ts';
import { toolMissing } from '../missing.ts';
import { readCoverage } from '../reports.ts';
import type { Job, Runner, SuitePlace } from '../runner.ts';

const FLAGS = {
  valued:
    /^(-[rct]|--(root|config|dir|mode|project|workspace|environment|pool|reporter|outputFile.*|testNamePattern|exclude|shard|retry|bail|(test|hook|teardown)-?[tT]imeout|(max|min)-?\w+|configLoader|(coverage|browser|typecheck|sequence|poolOptions)\.(?!enabled$|only$).+))$/,
  dropped:
    /^(-[uw]|--(run|(no-)?watch|typecheck(\.enabled)?|ui|open|update|changed|bail|shard|reporter|outputFile.*|(no-)?coverage(\.(enabled|reporter|reportsDirectory|thresholds.*))?))$/,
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
    const { program } = installedRunner(job, 'vitest');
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
      ...(coverage ? coverageFlags(job) : ['--coverage.enabled=false']),
    ]);
    const { events, process } = result;
    if (events.length === 0 && /Startup Error/.test(process.stderr)) events.push(crashIn('', process.stderr));
    return {
      ...result,
      coverage: await readCoverage(job, path.join(job.workFolder, 'coverage/coverage-final.json')),
      excludes: excludedBy(job, settingsIn(events)),
    };
  },
};

/** vitest passes a reporter through Vite, which cannot read CommonJS. */
function reporterIn(workFolder: string): string {
  const file = path.join(workFolder, 'reporter.mjs');
  const reporter = JSON.stringify(packagePath('dist/vitest-reporter.cjs'));
  fs.writeFileSync(
    file,
    `import { createRequire } from 'node:module';\nexport default createRequire(${reporter})(${reporter});\n`,
  );
  return file;
}

function coverageProviders(place: SuitePlace): string[] {
  const { folder, version } = installedRunner(place, 'vitest');
  const providers = ['v8', 'istanbul'].filter((name) =>
    [place.cwd, folder].some((from) => installedPackage(from, `@vitest/coverage-${name}`)),
  );
  if (providers.length > 0) return providers;
  const install = installCommand({ root: place.tree.root, path: place.cwd }, `@vitest/coverage-v8@${version}`);
  throw toolMissing(place, 'coverage', '@vitest/coverage-v8', install);
}

function coverageFlags(job: Job): string[] {
  const providers = coverageProviders(job);
  return [
    '--coverage.enabled',
    '--coverage.reportOnFailure',
    '--coverage.reporter=json',
    `--coverage.reportsDirectory=${path.join(job.workFolder, 'coverage')}`,
    // It would rewrite the project's configuration file.
    '--coverage.thresholds.autoUpdate=false',
    ...(providers.length === 1 ? [`--coverage.provider=${providers[0]}`] : []),
  ];
}
