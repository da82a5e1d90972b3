// The inputs of action.yml. One that is misspelt stops the step, since it might have been meant to fail the job.
import { duration, percentage } from '../cli/flags.ts';
import { HealError, messageOf } from '../system/errors.ts';

export const CHECK_NAMES = ['tests', 'coverage', 'behaviour', 'mutants'] as const;
const FAILURES = ['weakened-tests', 'changed-behaviour', 'incomplete'] as const;

export type CheckName = (typeof CHECK_NAMES)[number];

export interface Inputs {
  base: string;
  /** In the order in which they run. */
  checks: CheckName[];
  failOn: (typeof FAILURES)[number][];
  minCoverage: number | undefined;
  minScore: number | undefined;
  /** In seconds. */
  timeBudget: number;
  unconfined: boolean;
}

export function readInputs(input: (name: string) => string): Inputs {
  const read = <Value>(name: string, parse: (text: string) => Value): Value => {
    try {
      return parse(input(name));
    } catch (error) {
      throw new HealError('usage', `The input ${name} cannot be "${input(name)}".`, messageOf(error));
    }
  };
  const threshold = (text: string): number | undefined => (text === '' ? undefined : percentage(text));
  const inputs: Inputs = {
    base: input('base'),
    checks: read('checks', (text) => listOf(CHECK_NAMES, text)),
    failOn: read('fail-on', (text) => (text === 'none' ? [] : listOf(FAILURES, text))),
    minCoverage: read('min-coverage', threshold),
    minScore: read('min-mutation-score', threshold),
    timeBudget: read('time-budget', duration),
    unconfined: read('unconfined', truthOf),
  };
  const needs: [boolean, string, CheckName][] = [
    [inputs.minCoverage !== undefined, 'min-coverage', 'coverage'],
    [inputs.minScore !== undefined, 'min-mutation-score', 'mutants'],
    [inputs.failOn.includes('changed-behaviour'), 'fail-on: changed-behaviour', 'behaviour'],
  ];
  for (const [isAsked, name, check] of needs)
    if (isAsked && !inputs.checks.includes(check))
      throw new HealError('usage', `${name} needs the check ${check}.`, 'Add it to the input checks.');
  return inputs;
}

function listOf<Name extends string>(known: readonly Name[], text: string): Name[] {
  const typed = new Set(
    text
      .toLowerCase()
      .replaceAll('behavior', 'behaviour')
      .match(/[^\s,]+/g),
  );
  const names = known.filter((name) => typed.has(name));
  if (names.length > 0 && names.length === typed.size) return names;
  throw new Error(`It must be none, or one or more of ${known.join(', ')}.`);
}

function truthOf(text: string): boolean {
  if (/^(true|false|)$/i.test(text)) return /true/i.test(text);
  throw new Error('It must be true or false.');
}
