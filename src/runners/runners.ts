import { cargo } from './cargo/cargo.ts';
import { custom } from './custom/custom.ts';
import { go } from './go/go.ts';
import { jest } from './jest/jest.ts';
import { mocha } from './mocha/mocha.ts';
import { nodeTest } from './node-test/node-test.ts';
import { playwright } from './playwright/playwright.ts';
import { pytest } from './pytest/pytest.ts';
import type { Runner, RunnerName } from './runner.ts';
import { vitest } from './vitest/vitest.ts';

/** Where several are configured in one package, the first wins. */
export const RUNNERS: Record<RunnerName, Runner> = {
  vitest,
  jest,
  mocha,
  'node:test': nodeTest,
  pytest,
  cargo,
  go,
  custom,
  playwright,
};
