import path from 'node:path';
import { packagePath } from '../../system/paths.ts';
import { excludedBy, settingsIn } from '../javascript/coverage-settings.ts';
import { installedRunner, namePattern, runNode, scriptCall } from '../javascript/launch.ts';
import { JAVASCRIPT_FILES, usesTool } from '../javascript/manifest.ts';
import { unloadedCoverage } from '../javascript/probes.ts';
import { findInvocation } from '../javascript/scripts.ts';
import { readCoverage } from '../reports.ts';
import type { Runner } from '../runner.ts';
import { findWrapper } from './wrappers.ts';

const FLAGS = {
  valued:
    /^(-[ctw]|--(config|env|rootDir|roots|projects|(select|ignore)Projects|max-?[wW]orkers|reporters|outputFile|shard|changedSince|collectCoverageFrom|coverage[A-Z]\w+|setupFiles\w*|test(?!Location)[A-Z]\w+))$/,
  dropped:
    /^(-[bou]|--(watch|watchAll|updateSnapshot|bail|json|outputFile|reporters|shard|onlyChanged|changedSince|(no-)?coverage|collectCoverage|coverage(Reporters|Directory|Threshold)|ci))$/,
};

export const jest: Runner = {
  manifests: ['package.json'],
  handles: JAVASCRIPT_FILES,
  fromScript: (folder) => findInvocation(folder.path, /(^|\/)jest(\.js)?$/) ?? findWrapper(folder.path),
  isConfigured: (folder) => usesTool(folder, 'jest', /^jest\.config\./),
  checkTools: (place) => void installedRunner(place, place.suite.invocation.wrapper ?? 'jest'),
  unloaded: unloadedCoverage,
  async run(job) {
    const { names, shuffleSeed, bail, coverage } = job.request;
    const { wrapper } = job.suite.invocation;
    const { program, version } = installedRunner(job, wrapper ?? 'jest');
    const call = await scriptCall(job, FLAGS);
    const folder = path.join(job.workFolder, 'coverage');
    const canShuffle = !wrapper && version.localeCompare('29.5', 'en', { numeric: true }) >= 0;
    const result = await runNode(job, call, [
      ...(wrapper ? [program, 'test', '--watchAll=false'] : [packagePath('dist/jest-launcher.cjs'), program]),
      // Paths go first: a flag that takes a list would swallow them.
      ...(job.files ? [...job.files, '--runTestsByPath'] : call.paths),
      ...call.flags,
      ...['--ci', '--forceExit', '--passWithNoTests', '--testLocationInResults', `--bail=${bail ? 1 : 0}`],
      `--reporters=${packagePath('dist/jest-reporter.cjs')}`,
      ...(names ? [`--testNamePattern=${namePattern(names)}`] : []),
      ...(shuffleSeed !== undefined && canShuffle ? ['--randomize', `--seed=${shuffleSeed | 0}`] : []),
      ...(coverage
        ? ['--coverage', '--coverageReporters=json', `--coverageDirectory=${folder}`]
        : ['--coverage=false']),
    ]);
    return {
      ...result,
      coverage: await readCoverage(job, path.join(folder, 'coverage-final.json')),
      excludes: excludedBy(job, settingsIn(result.events)),
    };
  },
};
