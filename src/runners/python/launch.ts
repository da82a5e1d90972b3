// What the Python runners share: the tools that they need, and the start of a run.
import fs from 'node:fs';
import path from 'node:path';
import { isWithin, packagePath } from '../../system/paths.ts';
import { ordersFor, readEvents } from '../events.ts';
import { toolMissing } from '../missing.ts';
import { virtualenvPrograms } from '../programs.ts';
import { readCoverage } from '../reports.ts';
import type { Job, JobResult, Runner, SuitePlace } from '../runner.ts';
import { managerVariables } from './manager-variables.ts';
import { type Python, importPathOf, pipCommand, pythonFor } from './python.ts';
import { scopeOf } from './scope.ts';
import { MANIFESTS, isNamesake, placeOf } from './signs.ts';

export interface PythonLaunch {
  /** heal's own modules that the run imports. */
  modules: string[];
  /** For the interpreter. */
  args: string[];
  orders?: object;
  env?: NodeJS.ProcessEnv;
}

/** The module that each runner needs, and the program that comes with it. */
const LIBRARIES: Partial<Record<string, string>> = { pytest: 'pytest', django: 'django-admin' };

export const PYTHON: Omit<Runner, 'isConfigured' | 'run'> = {
  manifests: MANIFESTS,
  isNamesake,
  handles: /\.py$/,
  environment: async (tree, folder) => (await pythonFor(tree, folder)).env,
  importPath: importPathOf,
  checkTools(place) {
    const programs = virtualenvPrograms(place.tree, place.suite.folder);
    if (!programs) return;
    const names = [place.suite.runner, 'coverage'];
    const modules = names.filter((name) => fs.existsSync(path.join(programs, LIBRARIES[name] ?? name)));
    requireModules(place, { program: path.join(programs, 'python'), modules }, true);
  },
  probeTools: async (place) => requireModules(place, await pythonFor(place.tree, place.suite.folder), true),
};

export async function runPython(job: Job, { modules, args, orders, env }: PythonLaunch): Promise<JobResult> {
  const { tree, suite, request, workFolder, files, cwd } = job;
  const python = await pythonFor(tree, suite.folder);
  requireModules(job, python, request.coverage ?? false);
  for (const name of ['heal_report', ...modules]) provide(job, name);
  const managed = await managerVariables(job);
  const result = await job.exec(python.program, args, {
    ...env,
    ...managed,
    ...python.env,
    PYTHONPATH: [workFolder, python.env.PYTHONPATH, managed.PYTHONPATH].filter(Boolean).join(path.delimiter),
    ...(request.coverage && prepareCoverage(job)),
    ...ordersFor(job, { ...orders, folder: cwd, sources: request.coverage && !files ? sourcesOf(job) : [] }),
  });
  const coverage = await readCoverage(job, path.join(workFolder, 'coverage.json'));
  return { process: result, events: readEvents(workFolder), coverage };
}

function provide({ workFolder }: Job, module: string, name = module): void {
  fs.copyFileSync(packagePath(`dist/${module}.py`), path.join(workFolder, `${name}.py`));
}

function prepareCoverage(job: Job): NodeJS.ProcessEnv {
  const { tree, workFolder, request } = job;
  provide(job, 'heal_coverage');
  provide(job, 'heal_trace');
  provide(job, 'heal_sitecustomize', 'sitecustomize');
  const scope = scopeOf(placeOf(job));
  const placed = { ...scope, root: tree.root, home: path.join(tree.root, scope.home) };
  fs.writeFileSync(path.join(workFolder, 'scope.json'), JSON.stringify(placed));
  return {
    // For a coverage.py that a test starts, which would write where it runs.
    COVERAGE_FILE: path.join(workFolder, 'children'),
    COVERAGE_PROCESS_START: undefined,
    // The default core of Python 3.14 cannot tell tests apart.
    ...(request.perTest && { COVERAGE_CORE: 'ctrace' }),
  };
}

function requireModules(place: SuitePlace, python: Omit<Python, 'env'>, withCoverage: boolean): void {
  const { runner, folder } = place.suite;
  const needed = [...(LIBRARIES[runner] ? [runner] : []), ...(withCoverage ? ['coverage'] : [])];
  const missing = needed.filter((name) => !python.modules.includes(name));
  if (missing.length === 0) return;
  const install = pipCommand(place.tree, folder, python.program, missing.join(' '));
  throw missing[0] === runner
    ? toolMissing(place, 'runner', runner, install)
    : toolMissing(place, 'coverage', 'coverage.py', install);
}

function sourcesOf({ tree, suite }: Job): string[] {
  return suite.repoFiles
    .filter((file) => file.endsWith('.py') && isWithin(suite.folder, file) && !suite.isTest(file))
    .map((file) => path.join(tree.root, file));
}
