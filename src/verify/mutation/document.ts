import type { WayName } from '../../runners/confinement/way.ts';
import type { MutantStatus, Position } from '../../store/mutation.ts';
import { groupBy } from '../../system/collections.ts';
import { counted, someOf } from '../../system/wording.ts';
import type { Outcome } from './mutate.ts';

export interface MutantEntry {
  /** It outlasts edits to other statements, to comments and to layout. */
  id: string;
  file: string;
  line: number;
  /** Null outside any function. */
  symbol: string | null;
  /** Such as `boundary` or `literal`. `body` skips the whole function. */
  kind: string;
  /** Such as "`a < b` becomes `a <= b`". */
  change: string;
  /** The text from `from` up to `to` becomes `replacement`. Each is a line and a column, from 1. */
  from: Position;
  to: Position;
  replacement: string;
  status: MutantStatus;
  killed_by: FailingTest | null;
}

/** The name is empty when the file did not load, and both are when the run ended without a result. */
export interface FailingTest {
  file: string;
  name: string;
}

export interface FixEntry {
  commit: string;
  subject: string;
  /** Each as `file:symbol`, by today's names. */
  functions: string[];
  /** Where undoing it changes today's code first. Null for one that is gone. */
  location: { file: string; line: number } | null;
  /** `gone`: later changes have left nothing to undo. */
  status: 'guarded' | 'unguarded' | 'gone' | 'not_run';
  guarded_by: FailingTest | null;
}

/**
 * What `heal mutate --json` prints.
 * @document mutate
 */
export interface MutateDocument {
  version: 1;
  /** The percentage that is killed or times out, of all but `unviable` and `not_run`. With `--fixes`, that is guarded. */
  score: number | null;
  counts: Record<MutantStatus, number>;
  /** The riskiest function first. Empty with `--fixes`. */
  mutants: MutantEntry[];
  /** Newest first. Null without `--fixes`. */
  fixes: FixEntry[] | null;
  /** Of `--min-score`. */
  check: { passed: boolean; detail: string } | null;
  /** Null when every result was a stored one. */
  confinement: WayName | null;
  notes: string[];
}

export function entriesOf(outcomes: Outcome[]): MutantEntry[] {
  const ranked = outcomes.flatMap(({ results, mutants }) =>
    mutants.map((mutant) => {
      const { id, line, symbol, kind, change, from, to, replacement } = mutant;
      const { status = 'not_run', killer = null } = results.resultOf(mutant) ?? {};
      const entry: MutantEntry = {
        id,
        file: results.path,
        line,
        symbol,
        kind,
        change,
        from,
        to,
        replacement,
        status,
        killed_by: killer,
      };
      return { entry, risk: results.risky.risks.get(symbol) ?? 0 };
    }),
  );
  return ranked.sort((a, b) => b.risk - a.risk).map(({ entry }) => entry);
}

export function notesOn(outcomes: Outcome[]): string[] {
  const unrun = outcomes.flatMap(({ results }) =>
    [...results.reasons.values()].map((reason) => ({ file: results.path, reason })),
  );
  return [...groupBy(unrun, ({ reason }) => reason)].map(([reason, own]) => {
    const files = someOf([...new Set(own.map(({ file }) => file))]);
    return `No verdict on ${counted(own.length, 'mutant')} in ${files}: ${reason.replace(/\.$/, '')}.`;
  });
}

export function mutateDocument(
  found: Pick<MutateDocument, 'mutants' | 'fixes' | 'confinement' | 'notes'>,
  minScore: number | undefined,
): MutateDocument {
  const { mutants, fixes, confinement, notes } = found;
  const count = (pattern: RegExp): number => (fixes ?? mutants).filter(({ status }) => pattern.test(status)).length;
  const [noticed, missed] = [count(/^(killed|timeout|guarded)$/), count(/^(survived|not_covered|unguarded)$/)];
  const check = minScore === undefined ? null : checkOf(minScore, noticed, missed, count(/^not_run$/));
  return {
    version: 1,
    score: scoreOf(noticed, missed),
    counts: countsOf(mutants),
    mutants,
    fixes,
    check,
    confinement,
    notes,
  };
}

function countsOf(mutants: MutantEntry[]): MutateDocument['counts'] {
  const counts = { killed: 0, survived: 0, not_covered: 0, timeout: 0, unviable: 0, not_run: 0 };
  for (const { status } of mutants) counts[status]++;
  return counts;
}

/** Rounded down, so that only a whole is 100. */
function scoreOf(noticed: number, missed: number): number | null {
  return noticed + missed === 0 ? null : Math.floor((1000 * noticed) / (noticed + missed)) / 10;
}

/** What was not run counts as missed, so that a short time budget cannot pass the check. */
function checkOf(least: number, noticed: number, missed: number, unrun: number): MutateDocument['check'] {
  const sure = scoreOf(noticed, missed + unrun);
  if (sure === null) return { passed: true, detail: 'there is nothing to score' };
  const passed = 100 * noticed >= least * (noticed + missed + unrun);
  const counting = unrun > 0 ? `, counting the ${unrun} that did not run as missed` : '';
  return { passed, detail: `the score is ${sure}%${counting}, and ${least}% is asked for` };
}
