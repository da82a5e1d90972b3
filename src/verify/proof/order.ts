import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { type Mutant, rankOf } from '../mutants/mutants.ts';

/** Whether the report says that the mutant's line never ran. */
export function isUnrun(coverage: FileCoverage | undefined, { line, statementLine }: Mutant): boolean {
  if (!coverage || coverage.hitLines.includes(line)) return false;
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
