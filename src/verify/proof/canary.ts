// Before any mutant: is the scratch copy what the tests run?
import { HealError } from '../../system/errors.ts';
import type { Variant } from './bench.ts';
import type { Trial } from './trial.ts';
import type { Candidate } from './verdict.ts';

/** `enters`: a throw on entering a target fails a test. `loads`: only a file that cannot load does. */
export type Reach = 'enters' | 'loads' | 'nothing';

/** It also settles how warm the runs of this file's mutants may be. */
export async function reachOf(
  trial: Trial,
  tests: Candidate[],
  canary: Variant,
  broken: Variant | undefined,
): Promise<Reach> {
  const { runner } = trial.bench;
  trial.warmth = 'isolated';
  const failing = await trial.failing(canary, tests);
  if (failing.length > 0) {
    if (runner.serves('reused') && (await isReuseFaithful(trial, tests, canary, failing))) trial.warmth = 'reused';
    return 'enters';
  }
  if (runner.serves('isolated') && (await trial.failing(canary, tests, 'fresh')).length > 0) {
    runner.cool();
    return 'enters';
  }
  return !broken || (await trial.failing(broken, tests)).length > 0 ? 'loads' : 'nothing';
}

/** A process that stays alive may keep a module or some state. It must follow the file there and back. */
async function isReuseFaithful(
  trial: Trial,
  tests: Candidate[],
  canary: Variant,
  failing: Candidate[],
): Promise<boolean> {
  if (!(await trial.passWhenReused(tests))) return false;
  const again = await trial.failing(canary, tests, 'reused');
  return (
    again.length === failing.length && again.every((test) => failing.includes(test)) && trial.passWhenReused(tests)
  );
}

export function brokenCopy(file: string): HealError {
  return new HealError(
    'scratch_broken',
    `The tests pass even when ${file} cannot load in the scratch copy, so they run that code from somewhere else.`,
    'If they run build output, set tests.setup in heal.toml to the build command. Otherwise look for an installed copy of the package, or a link or path that leads to the working tree.',
  );
}
