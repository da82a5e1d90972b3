import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { holds } from '../mutants/source.ts';
import { type CandidateTest, type ProofTarget, type ProofVerdict, rejected, unproven } from './verdict.ts';

/** Without a grammar there are no mutants, and new coverage is all the evidence that there can be. */
export function byCoverage(
  test: CandidateTest,
  target: ProofTarget,
  reached: FileCoverage | undefined,
  before: FileCoverage | undefined,
): ProofVerdict {
  if (!reached)
    return rejected(
      'no_credible_regression',
      `heal cannot mutate ${target.file}, and no report shows that the test runs it.`,
    );
  const takenBefore = (line: number): number => before?.branches.find((branch) => branch.line === line)?.hit ?? 0;
  const added = [
    ...reached.hitLines.filter((line) => !before?.hitLines.includes(line)),
    ...reached.branches.filter(({ line, hit }) => hit > takenBefore(line)).map(({ line }) => line),
  ].find((line) => holds(target.lines, line));
  if (added === undefined)
    return rejected('covered_elsewhere', `It adds no coverage of ${target.target}, which heal cannot mutate.`);
  return unproven(
    test,
    target,
    `the suite left code on ${target.file}:${added} unrun`,
    `heal has no grammar for ${target.file}, so it tried no mutant.`,
  );
}
