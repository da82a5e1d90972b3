import { nodeTest } from './node-test/node-test.ts';
import type { Runner, RunnerName } from './runner.ts';
import { vitest } from './vitest/vitest.ts';

/** Where several are configured in one package, the first wins. */
export const RUNNERS = {
  vitest,
  'node:test': nodeTest,
} as Record<RunnerName, Runner>;
