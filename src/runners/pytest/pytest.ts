import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { readTextIfPresent } from '../../system/files.ts';
import { isWithin, packagePath } from '../../system/paths.ts';
import { ordersFor, readEvents } from '../events.ts';
import { toolMissing } from '../missing.ts';
import { virtualenvPrograms } from '../programs.ts';
import { readCoverage } from '../reports.ts';
import type { RunEvent } from '../run-event.ts';
import type { Job, Runner, SuitePlace } from '../runner.ts';
import { managerVariables } from './manager-variables.ts';
import { type Python, pipCommand, pythonFor } from './python.ts';

const MANIFESTS = [
  'pyproject.toml',
  'setup.py',
  'setup.cfg',
  'tox.ini',
  'pytest.ini',
  'pytest.toml',
  'Pipfile',
  'manage.py',
];
const MENTIONS = [
  ...MANIFESTS,
  'requirements.txt',
  'requirements-dev.txt',
  'requirements-test.txt',
  'conftest.py',
  'tests/conftest.py',
];

export const pytest: Runner = {
  manifests: [...MANIFESTS, 'requirements.txt'],
  handles: /\.py$/,
  isConfigured: (folder) =>
    MENTIONS.some((name) => readTextIfPresent(path.join(folder.path, name))?.includes('pytest')),
  fallbackFor: /\bdef test/,
  environment: async (tree, folder) => (await pythonFor(tree, folder)).env,
  checkTools(place) {
    const programs = virtualenvPrograms(place.tree, place.suite.folder);
    if (!programs) return;
    const modules = ['pytest', 'coverage'].filter((name) => fs.existsSync(path.join(programs, name)));
    requireModules(place, { program: path.join(programs, 'python'), modules }, true);
  },
  probeTools: async (place) => requireModules(place, await pythonFor(place.tree, place.suite.folder), true),
  async run(job) {
    const { tree, suite, request, workFolder, files } = job;
    const python = await pythonFor(tree, suite.folder);
    requireModules(job, python, request.coverage ?? false);
    fs.copyFileSync(packagePath('dist/heal_pytest.py'), path.join(workFolder, 'heal_pytest.py'));
    const args = [
      ...['-m', 'pytest', '-p', 'heal_pytest', '-o', `cache_dir=${path.join(workFolder, 'cache')}`],
      ...['--continue-on-collection-errors', `--maxfail=${request.bail ? 1 : 0}`],
      // Nobody reads a mutant's traceback, and pytest parses each file in it.
      `--tb=${request.purpose === 'mutant' ? 'no' : 'short'}`,
      // What unittest would find.
      ...(suite.fallback ? ['-o', 'python_files=test*.py *_test.py'] : []),
      ...(python.modules.includes('pytest_cov') && !process.env.PYTEST_DISABLE_PLUGIN_AUTOLOAD ? ['--no-cov'] : []),
      ...(files ?? []),
    ];
    const managed = await managerVariables(job);
    const result = await job.exec(python.program, args, {
      ...managed,
      ...python.env,
      PYTHONPATH: [workFolder, python.env.PYTHONPATH, managed.PYTHONPATH].filter(Boolean).join(path.delimiter),
      // For the child processes that coverage.py follows, which would write where they run.
      ...(request.coverage && { COVERAGE_FILE: path.join(workFolder, 'children') }),
      // The default core of Python 3.14 cannot tell tests apart.
      ...(request.perTest && { COVERAGE_CORE: 'ctrace' }),
      ...ordersFor(job, { root: tree.root, sources: request.coverage && !files ? sourcesOf(job) : [] }),
    });
    return {
      process: result,
      events: [...readEvents(workFolder), ...conftestFailure(stripVTControlCharacters(result.stderr))],
      coverage: await readCoverage(job, path.join(workFolder, 'coverage.json')),
    };
  },
};

function requireModules(place: SuitePlace, python: Omit<Python, 'env'>, withCoverage: boolean): void {
  const missing = ['pytest', ...(withCoverage ? ['coverage'] : [])].filter((name) => !python.modules.includes(name));
  const [first] = missing;
  if (first === undefined) return;
  const install = pipCommand(place.tree, place.suite.folder, python.program, missing.join(' '));
  throw first === 'pytest'
    ? toolMissing(place, 'runner', first, install)
    : toolMissing(place, 'coverage', 'coverage.py', install);
}

function sourcesOf({ tree, suite }: Job): string[] {
  return suite.repoFiles
    .filter((file) => file.endsWith('.py') && isWithin(suite.folder, file) && !suite.isTest(file))
    .map((file) => path.join(tree.root, file));
}

/** pytest stops before any hook hears of it. */
function conftestFailure(stderr: string): RunEvent[] {
  const [, file, message = ''] = /^ImportError while loading conftest '(.+)'\.\n([^]*)/m.exec(stderr) ?? [];
  return file ? [{ kind: 'load_error', file, error: { type: /^E\s+(\w+Error)/m.exec(message)?.[1], message } }] : [];
}
