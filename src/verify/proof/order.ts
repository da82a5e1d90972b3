import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { gapsOfKind } from '../../targets/target.ts';
import { type Mutant, rankOf } from '../mutants/mutants.ts';
import type { ProofTarget } from './verdict.ts';

/** Whether the report says that the mutant's line never ran. */
export function isUnrun(coverage: FileCoverage | undefined, { line, statementLine, commit }: Mutant): boolean {
  // A fix may have changed other lines too.
  if (!coverage || commit !== undefined || coverage.hitLines.includes(line)) return false;
  return coverage.missedLines.includes(line) || coverage.missedLines.includes(statementLine);
}

/** The mutants that the tests on trial reach, those first that are most likely to settle the question. */
export function inOrder(
  mutants: Mutant[],
  reached: FileCoverage | undefined,
  before: FileCoverage | undefined,
): Mutant[] {
  const partly = new Set(before?.branches.filter(({ found, hit }) => hit < found).map(({ line }) => line));
  const novelty = (mutant: Mutant): number => (isUnrun(before, mutant) ? 0 : partly.has(mutant.line) ? 1 : 2);
  const turns = new Map<number, number>();
  return mutants
    .filter((mutant) => !isUnrun(reached, mutant))
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((mutant) => {
      // Each line has a turn before any has a second, so that a limit leaves none out.
      const turn = turns.get(mutant.line) ?? 0;
      turns.set(mutant.line, turn + 1);
      return { mutant, rank: (Number(mutant.mayHang) + novelty(mutant)) * 1000 + turn };
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ mutant }) => mutant);
}

/** A mutant that the suite was seen to miss needs only to be caught. */
export function survivorsFirst({ gaps = [] }: ProofTarget, mutants: Mutant[]): Mutant[] {
  const ids = new Set(gapsOfKind({ gaps }, 'survivor').map(({ id }) => id));
  return mutants.toSorted((a, b) => Number(ids.has(b.id)) - Number(ids.has(a.id)));
}
