// Some gaps lie on lines that the suite runs. A test closes one by failing on a fault there.
import type { Gap, Target } from '../../targets/target.ts';
import type { Mutant } from '../../verify/mutants/mutants.ts';
import type { Probe } from './probe.ts';

export const isOnRunLine = ({ kind }: Gap): boolean => kind !== 'line' && kind !== 'branch';

/** A survivor names its mutant. For any other gap, all those of its line count. */
export const isMutantOf = (gap: Gap, { id, line, statementLine }: Mutant): boolean =>
  gap.kind === 'survivor' ? gap.id === id : gap.line === line || gap.line === statementLine;

/** The mutants that a target's gaps ask a test to notice, in the order of those gaps. */
export function faultsOf({ gaps }: Target, mutants: Mutant[]): Mutant[] {
  const named = gaps.filter(isOnRunLine).flatMap((gap) => mutants.filter((mutant) => isMutantOf(gap, mutant)));
  return [...new Set(named)].filter(({ mayHang }) => !mayHang);
}

export const comesTo = ({ lines }: Probe, { line, statementLine }: Mutant): boolean =>
  lines.includes(line) || lines.includes(statementLine);
