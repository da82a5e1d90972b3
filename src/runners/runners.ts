import path from 'node:path';
import { type HealError, healErrorOf } from '../system/errors.ts';
import { runProcess } from '../system/process.ts';
import { ava } from './ava/ava.ts';
import { cargo } from './cargo/cargo.ts';
import { custom } from './custom/custom.ts';
import { django } from './django/django.ts';
import { go } from './go/go.ts';
import { gradle } from './gradle/gradle.ts';
import { jasmine } from './jasmine/jasmine.ts';
import { jest } from './jest/jest.ts';
import { maven } from './maven/maven.ts';
import { mocha } from './mocha/mocha.ts';
import { nodeTest } from './node-test/node-test.ts';
import { playwright } from './playwright/playwright.ts';
import { pytest } from './pytest/pytest.ts';
import type { Runner, RunnerName, Suite, ToolPlace } from './runner.ts';
import { tap } from './tap/tap.ts';
import { unittest } from './unittest/unittest.ts';
import { vitest } from './vitest/vitest.ts';

/** Where several are configured in one package, the first wins. */
export const RUNNERS: Record<RunnerName, Runner> = {
  vitest,
  jest,
  mocha,
  jasmine,
  ava,
  tap,
  'node:test': nodeTest,
  django,
  pytest,
  unittest,
  cargo,
  go,
  maven,
  gradle,
  custom,
  playwright,
};

/** The error for a runner or coverage tool that is plainly missing from the working tree. It runs nothing. */
export function missingToolOf(root: string, suite: Suite): HealError | undefined {
  try {
    RUNNERS[suite.runner].checkTools?.({ tree: { root, origin: root }, suite, cwd: path.join(root, suite.folder) });
    return undefined;
  } catch (error) {
    return healErrorOf(error);
  }
}

export function installAdviceFor(root: string, suite: Suite, cause: string): string | undefined {
  const place = { tree: { root, origin: root }, suite, cwd: path.join(root, suite.folder) };
  return RUNNERS[suite.runner].installAdvice?.(place, cause);
}

/** Throws for a runner or coverage tool that turns out to be missing when its toolchain is asked. */
export async function probeTools(root: string, suite: Suite, more: NodeJS.ProcessEnv = {}): Promise<undefined> {
  const cwd = path.join(root, suite.folder);
  const exec: ToolPlace['exec'] = (program, args, env) => runProcess(program, args, { cwd, env: { ...env, ...more } });
  await RUNNERS[suite.runner].probeTools?.({ tree: { root, origin: root }, suite, cwd, exec });
}
