// The projects in test/samples, and what their own runners make of each mutant.
import fs from 'node:fs';
import path from 'node:path';
import { PROJECT_ROOT, Sandbox } from './sandbox.ts';

export const SAMPLES = path.join(PROJECT_ROOT, 'test/samples');

/** The files of a sample's project, by their paths. */
export function sampleFiles(name) {
  const folder = path.join(SAMPLES, name);
  return Object.fromEntries(
    fs
      .readdirSync(folder, { recursive: true })
      .filter((file) => !/^(sample\.json|expected\.txt)$/.test(file) && fs.statSync(path.join(folder, file)).isFile())
      .sort()
      .map((file) => [file, fs.readFileSync(path.join(folder, file), 'utf8')]),
  );
}

const installed = (file) => path.join(PROJECT_ROOT, 'node_modules', file);

/** Each runs the files in one start, and gives `{ file, name, passed }` for every test. */
const RUNNERS = {
  'node:test'(folder, files) {
    // `node --test` would start a process for each file.
    folder.write({ 'all.mjs': files.map((file) => `await import('./${file}').catch(() => {});\n`).join('') });
    const reporter = path.join(import.meta.dirname, 'sample-reporter.mjs');
    const flags = [`--test-reporter=${reporter}`, '--test-reporter-destination=report.json'];
    return reportOf(folder, process.execPath, [...flags, 'all.mjs']);
  },
  vitest(folder, files) {
    const flags = ['--no-isolate', '--pool=threads', '--maxWorkers=1', '--no-cache', '--reporter=json'];
    return jestLike(folder, [installed('vitest/vitest.mjs'), 'run', ...flags, ...files]);
  },
  jest(folder, files) {
    const config = JSON.stringify({ transform: {}, cacheDirectory: folder.path('cache') });
    return jestLike(folder, [installed('jest/bin/jest.js'), '--config', config, '--runInBand', '--json', ...files]);
  },
  mocha(folder, files) {
    const flags = ['--timeout=0', '--reporter=json', '--reporter-option=output=report.json'];
    const { passes, failures } = reportOf(folder, process.execPath, [
      installed('mocha/bin/mocha.js'),
      ...flags,
      ...files,
    ]);
    return [...passes, ...failures].map((one) => ({ file: one.file, name: one.title, passed: passes.includes(one) }));
  },
  pytest: (folder, files) =>
    reportOf(folder, 'python3', ['-B', path.join(import.meta.dirname, 'sample_pytest.py'), ...files], {
      PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
      PYTHONHASHSEED: '0',
    }),
  unittest: (folder, files) => RUNNERS.pytest(folder, files),
};

function reportOf(folder, command, args, env) {
  const { stdout, stderr } = folder.run(command, args, { env, timeout: 300_000 });
  if (!folder.exists('report.json')) throw new Error(`${command} wrote no report:\n${stdout}${stderr}`);
  return JSON.parse(folder.read('report.json'));
}

function jestLike(folder, args) {
  return reportOf(folder, process.execPath, [...args, '--outputFile=report.json']).testResults.flatMap((result) =>
    result.assertionResults.map(({ title, status }) => ({
      file: result.name,
      name: title,
      passed: status === 'passed',
    })),
  );
}

/** Runs `testFile` in each version of a project, and gives the tests of each. A start for each would take minutes. */
export function runVersions(runner, versions, testFile) {
  const folder = new Sandbox();
  fs.symlinkSync(installed(''), folder.path('node_modules'));
  for (const [at, files] of versions.entries()) new Sandbox(folder.path(`v${at}`)).write(files);
  const tests = RUNNERS[runner](
    folder,
    versions.map((_, at) => `v${at}/${testFile}`),
  );
  return versions.map((_, at) => tests.filter(({ file }) => file.endsWith(`/v${at}/${testFile}`)));
}
