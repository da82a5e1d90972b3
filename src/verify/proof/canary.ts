// Before any mutant: is the scratch copy what the tests run?
import { HealError } from '../../system/errors.ts';
import type { Variant } from './bench.ts';
import type { MutantExecutor } from './executor.ts';
import type { CandidateTest } from './verdict.ts';

/** `enters`: a throw on entering a target fails a test. `loads`: only a file that cannot load does. */
export type CanaryReach = 'enters' | 'loads' | 'nothing';

/** It also settles how warm the runs of this file's mutants may be. */
export async function reachOf(
  executor: MutantExecutor,
  tests: CandidateTest[],
  canary: Variant,
  broken: Variant | undefined,
): Promise<CanaryReach> {
  const { runner } = executor.bench;
  executor.warmth = 'isolated';
  const whenReused = runner.serves('reused') ? await failingWhenReused(executor, tests, canary) : undefined;
  // A new process cannot fail more than all of them.
  const failing = whenReused?.length === tests.length ? tests : await executor.failing(canary, tests);
  if (failing.length > 0) {
    if (whenReused?.length === failing.length && whenReused.every((test) => failing.includes(test)))
      executor.warmth = 'reused';
    return 'enters';
  }
  if (runner.serves('isolated') && (await executor.failing(canary, tests, 'fresh')).length > 0) {
    runner.cool();
    return 'enters';
  }
  return !broken || (await executor.failing(broken, tests)).length > 0 ? 'loads' : 'nothing';
}

/** A process that stays alive may keep a module or some state. Undefined unless it follows the file there and back. */
async function failingWhenReused(
  executor: MutantExecutor,
  tests: CandidateTest[],
  canary: Variant,
): Promise<CandidateTest[] | undefined> {
  if (!(await executor.passWhenReused(tests))) return undefined;
  const failing = await executor.failing(canary, tests, 'reused');
  return failing.length > 0 && (await executor.passWhenReused(tests)) ? failing : undefined;
}

export function brokenCopy(file: string): HealError {
  return new HealError(
    'scratch_broken',
    `The tests pass even when ${file} cannot load in the scratch copy, so they run that code from somewhere else.`,
    'If they run build output, set tests.setup in heal.toml to the build command. Otherwise look for an installed copy of the package, or a link or path that leads to the working tree.',
  );
}
