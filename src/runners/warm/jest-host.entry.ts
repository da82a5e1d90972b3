// Keeps jest loaded and runs the tests in this process. Each test file still gets a sandbox of its own.
import { createRequire } from 'node:module';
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

serve(async ({ args }) => {
  // Older versions export it only from jest-cli.
  const buildArgv = jest.buildArgv ?? (load('jest-cli') as Jest).buildArgv;
  if (!buildArgv) return 'declined';
  const argv = await buildArgv([...args.filter((arg) => !arg.startsWith('--bail=')), '--bail=0']);
  forgetReporter(load, 'dist/jest-reporter.cjs');
  await jest.runCLI({ ...argv, runInBand: true }, argv.projects ?? [process.cwd()]);
  return 'done';
});
