import path from 'node:path';
import { packagePath } from '../../system/paths.ts';
import type { RunnerName } from '../runner.ts';

/**
 * `fresh` starts the runner anew. `isolated` may keep the runner, but gives the tests a new process.
 * `reused` may keep that too, so its answers are leads to confirm. `loaded` keeps the tests and the code as they were
 * loaded, so only a switch that is read at run time changes them.
 */
export type Warmth = 'fresh' | 'isolated' | 'reused' | 'loaded';

export interface Host {
  /** One that serves only `reused` gives each run new modules and globals, in a sandbox, a thread or a fork. */
  serves: readonly Warmth[];
  /** Another process of it can serve the runs that measure coverage. */
  measures?: boolean;
  /** How many runs it may serve. Most runners leak memory with each. */
  runs?: number;
  /** Parts a command line into the one that starts the host, and the runner's own arguments. */
  split(args: readonly string[]): { start: string[]; own: string[] } | undefined;
}

/** `program` finds the runner's script among node's arguments. The `dropped` words before it are heal's own. */
function nodeHost(program: RegExp, entry: string, dropped = 0): Host['split'] {
  return (args) => {
    const at = args.findIndex((arg) => program.test(arg));
    if (at === -1) return undefined;
    const start = [...args.slice(0, at - dropped), packagePath(entry), ...args.slice(at, at + 1)];
    return { start, own: args.slice(at + 1) };
  };
}

/** Only a process reads these, and its threads inherit the variables. */
function isEnvFile(arg: string, at: number, args: readonly string[]): boolean {
  return arg.startsWith('--env-file') || /^--env-file[^=]*$/.test(args[at - 1] ?? '');
}

/** A fork shares its parent's hash seed, which would hide a test that depends on the order of a set. */
const PYTHON_HOST: Host = {
  serves: ['reused'],
  runs: Infinity,
  split: ([flag, runner = '', ...own]) =>
    flag === '-m' ? { start: [packagePath('dist/heal_python_host.py'), runner], own } : undefined,
};

/** Other runners start quickly, or spend their time in a compiler that keeps its own cache. */
export const HOSTS: Partial<Record<RunnerName, Host>> = {
  vitest: {
    serves: ['isolated', 'reused'],
    measures: true,
    runs: 500,
    split: nodeHost(/[\\/]vitest\.mjs$/, 'dist/vitest-host.cjs'),
  },
  jest: { serves: ['reused'], split: nodeHost(/[\\/]jest\.js$/, 'dist/jest-host.cjs', 1) },
  mocha: { serves: ['reused'], split: nodeHost(/[\\/]mocha(\.js)?$/, 'dist/mocha-host.cjs') },
  // Only `node --test` itself can search for test files.
  'node:test': {
    serves: ['reused'],
    split: (args) =>
      path.isAbsolute(args.at(-1) ?? '')
        ? {
            start: [...args.filter(isEnvFile), packagePath('dist/node-test-host.cjs')],
            own: args.filter((...word) => !isEnvFile(...word)),
          }
        : undefined,
  },
  pytest: { ...PYTHON_HOST, serves: ['reused', 'loaded'] },
  unittest: PYTHON_HOST,
  django: PYTHON_HOST,
};
