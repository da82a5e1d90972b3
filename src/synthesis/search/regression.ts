import type { Mutant } from '../../verify/mutants/mutants.ts';
import { caseOf } from '../model/cases.ts';
import { passes } from '../oracle/expectations.ts';
import { type Difference, compareWith } from './differ.ts';
import { type Search, explore } from './explore.ts';
import type { Known } from './plan.ts';
import type { Trial } from './trial.ts';

/** For each undone fix, the plainest trial that today's code passes and the old code fails. */
export async function regressionTests(search: Search, fixes: Mutant[], known: Known): Promise<Trial[]> {
  const tests: Trial[] = [];
  if (fixes.length > 0) await explore(search);
  const fails = ({ trial, other }: Difference): boolean => trial.grade !== 'unusable' && !passes(trial.outcome, other);
  for (const { id } of fixes) {
    const earlier = [...known.chosen.filter(({ guards }) => guards), ...tests];
    const outcomes = await search.archive.subject.run(
      earlier.map(({ calls, setting }) => caseOf(calls, setting)),
      id,
    );
    const isGuarded = outcomes.some(
      (other, at) => other.ending !== 'blocked' && !passes((earlier[at] as Trial).outcome, other),
    );
    const { difference } = isGuarded ? {} : await compareWith(search, id, { seeds: known.existing, counts: fails });
    if (difference) tests.push({ ...difference.trial, guards: id });
  }
  return tests;
}
