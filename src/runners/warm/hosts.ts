import { packagePath } from '../../system/paths.ts';
import type { RunnerName } from '../runner.ts';

/**
 * `fresh` starts the runner anew. `isolated` may keep the runner, but gives the tests a new process.
 * `reused` may keep that too, so its answers are leads to confirm.
 */
export type Warmth = 'fresh' | 'isolated' | 'reused';

export interface Host {
  serves: readonly Warmth[];
  /** Parts a command line into the one that starts the host, and the runner's own arguments. */
  split(args: readonly string[]): { start: string[]; own: string[] } | undefined;
}

function nodeHost(program: RegExp, entry: string): Host['split'] {
  return (args) => {
    const at = args.findIndex((arg) => program.test(arg));
    if (at === -1) return undefined;
    return { start: [...args.slice(0, at), packagePath(entry), ...args.slice(at, at + 1)], own: args.slice(at + 1) };
  };
}

/** Other runners start quickly, or spend their time in a compiler that keeps its own cache. */
export const HOSTS: Partial<Record<RunnerName, Host>> = {
  vitest: { serves: ['isolated', 'reused'], split: nodeHost(/[\\/]vitest\.mjs$/, 'dist/vitest-host.cjs') },
};
