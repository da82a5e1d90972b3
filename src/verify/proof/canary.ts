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
  const whenReused = runner.serves('reused') ? await failingWhenReused(trial, tests, canary) : undefined;
  // A new process cannot fail more than all of them.
  const failing = whenReused?.length === tests.length ? tests : await trial.failing(canary, tests);
  if (failing.length > 0) {
    if (whenReused?.length === failing.length && whenReused.every((test) => failing.includes(test)))
      trial.warmth = 'reused';
    return 'enters';
  }
  if (runner.serves('isolated') && (await trial.failing(canary, tests, 'fresh')).length > 0) {
    runner.cool();
    return 'enters';
  }
  return !broken || (await trial.failing(broken, tests)).length > 0 ? 'loads' : 'nothing';
}

/** A process that stays alive may keep a module or some state. Undefined unless it follows the file there and back. */
async function failingWhenReused(trial: Trial, tests: Candidate[], canary: Variant): Promise<Candidate[] | undefined> {
  if (!(await trial.passWhenReused(tests))) return undefined;
  const failing = await trial.failing(canary, tests, 'reused');
  return failing.length > 0 && (await trial.passWhenReused(tests)) ? failing : undefined;
}

export function brokenCopy(file: string): HealError {
  return new HealError(
    'scratch_broken',
    `The tests pass even when ${file} cannot load in the scratch copy, so they run that code from somewhere else.`,
    'If they run build output, set tests.setup in heal.toml to the build command. Otherwise look for an installed copy of the package, or a link or path that leads to the working tree.',
  );
}
