import path from 'node:path';
import { packagePath } from '../../system/paths.ts';
import { withChildren } from '../javascript/child-coverage.ts';
import { installedRunner, isAtLeast } from '../javascript/installed.ts';
import { namePattern, runNode, scriptCall } from '../javascript/launch.ts';
import { npmRunner } from '../javascript/runner.ts';
import { findInvocation } from '../javascript/scripts.ts';
import type { Invocation, Runner } from '../runner.ts';

const FLAGS = {
  valued:
    /^(-[ctw]|--(config|env|filter|globals|haste|preset|resolver|runner|seed|shard|transform|rootDir|changedSince|collectCoverageFrom|moduleNameMapper|max-?[wW]orkers|(cache|coverage|global|max|notify|open|output|prettier|test(?!Location)|workerIdle)[A-Z]\w+))$/,
  listed:
    /^--(\w+IgnorePatterns|(select|ignore)Projects|projects|roots|setupFiles\w*|test(Match|Regex|PathPatterns?)|module(Directories|FileExtensions|Paths)|snapshotSerializers|reporters|coverageReporters)$/,
  dropped:
    /^(-[bfou]|--(watch|watchAll|updateSnapshot|(no-)?bail|json|outputFile|reporters|testResultsProcessor|shard|only(Changed|Failures)|lastCommit|changedSince|notify|(no-)?coverage|collectCoverage|coverage(Reporters|Directory|Threshold)|ci))$/,
};

/** Create React App and its kin write jest's configuration as they start it, so only they can start it. */
const WRAPPERS = {
  'react-scripts': /(^|\/)react-scripts$/,
  'react-app-rewired': /(^|\/)react-app-rewired$/,
  '@craco/craco': /(^|\/)craco$/,
};

export const jest: Runner = {
  ...npmRunner('jest', /^jest\.config\./),
  loaderAdvice: "Give jest a `transform` for it, such as ts-jest's, or Babel its preset.",
  fromScript: (folder) => findInvocation(folder.path, /(^|\/)jest(\.js)?$/) ?? findWrapper(folder.path),
  async run(job) {
    const { names, shuffleSeed, bail, coverage } = job.request;
    const { wrapper } = job.suite.invocation;
    const { program, version } = await installedRunner(job, wrapper ?? 'jest');
    const call = await scriptCall(job, FLAGS);
    const folder = path.join(job.workFolder, 'coverage');
    const canShuffle = !wrapper && isAtLeast(version, '29.5');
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
    return withChildren(job, result);
  },
};

function findWrapper(folder: string): Invocation | undefined {
  for (const [wrapper, program] of Object.entries(WRAPPERS)) {
    const found = findInvocation(folder, program, 'test');
    if (found) return { ...found, wrapper, args: found.args.toSpliced(found.args.indexOf('test'), 1) };
  }
  return undefined;
}
