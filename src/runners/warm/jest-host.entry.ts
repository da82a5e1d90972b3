// Keeps jest loaded and runs the tests in this process. Each test file still gets a sandbox of its own.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { forgetReporter, serve } from './protocol.ts';

interface Jest {
  buildArgv?: (args: string[]) => Promise<{ projects?: string[] }>;
  runCLI(argv: object, projects: string[]): Promise<unknown>;
}

const [program = ''] = process.argv.splice(2);
process.argv[1] = program;
process.env.NODE_ENV ??= 'test';
const load = createRequire(program);
const jest = load('..') as Jest;

/** Before version 30 no package exports it, and its file has moved once. */
function hiddenBuildArgv(): Jest['buildArgv'] {
  const folder = path.dirname(load.resolve('jest-cli'));
  const file = ['run.js', 'cli/index.js'].map((name) => path.join(folder, name)).find(fs.existsSync);
  return file === undefined ? undefined : (load(file) as Jest).buildArgv;
}

const buildArgv = jest.buildArgv ?? hiddenBuildArgv();

serve(async ({ args }) => {
  if (!buildArgv) return 'declined';
  const argv = await buildArgv([...args.filter((arg) => !arg.startsWith('--bail=')), '--bail=0']);
  forgetReporter(load, 'dist/jest-reporter.cjs');
  await jest.runCLI({ ...argv, runInBand: true }, argv.projects ?? [process.cwd()]);
  return 'done';
});
