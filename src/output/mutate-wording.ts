// What every format of `heal mutate` says.
import { groupBy } from '../system/collections.ts';
import { counted } from '../system/wording.ts';
import { targetName } from '../targets/target.ts';
import type { FixEntry, MutantEntry, MutateDocument } from '../verify/mutation/document.ts';
import { oneForEachLine } from '../verify/mutation/interest.ts';

const PER_FUNCTION = 3;

export interface Survivors {
  /** `file:symbol`, or the file for code outside functions. */
  target: string;
  /** At most one for a line, in the order of their lines. */
  shown: MutantEntry[];
}

/** The riskiest function first, but before all those that no test checks at all. */
export function survivorsOf({ mutants }: MutateDocument, all: boolean): Survivors[] {
  const survivors = mutants.filter(({ status }) => status === 'survived');
  const taken = new Set<string>();
  const isFree = ({ file, line }: MutantEntry): boolean => taken.size < taken.add(`${file}:${line}`).size;
  const isUnchecked = ({ shown }: Survivors): number => Number(shown[0]?.kind === 'body');
  return [...groupBy(survivors, ({ file, symbol }) => targetName(file, symbol))]
    .map(([target, own]) => {
      const shown = oneForEachLine(own)
        .filter(isFree)
        .slice(0, all ? Infinity : PER_FUNCTION);
      return { target, shown: shown.sort((a, b) => a.line - b.line) };
    })
    .filter(({ shown }) => shown.length > 0)
    .sort((a, b) => isUnchecked(b) - isUnchecked(a));
}

export function describeSurvivor({ kind, change }: MutantEntry): string {
  return kind === 'body' ? 'Tests run it, but its whole body can be skipped unnoticed' : change;
}

export function scoreSentence({ score, counts, mutants, fixes }: MutateDocument): string {
  if (fixes) return fixesSentence(fixes);
  if (mutants.length === 0) return 'There is nothing to mutate here.';
  const noticed = counts.killed + counts.timeout;
  if (score === null) return `None of the ${counted(mutants.length, 'mutant')} has a verdict.`;
  return `The suite notices ${noticed} of ${counted(noticed + counts.survived + counts.not_covered, 'fault')}: ${score}%.`;
}

export function countsSentence({ counts }: MutateDocument): string {
  const words = {
    killed: 'killed',
    timeout: 'timed out',
    survived: 'survived',
    not_covered: 'on code that no test runs',
    unviable: 'did not build',
    not_run: 'not run',
  };
  const parts = Object.entries(words).map(([status, word]) => [counts[status as keyof typeof words], word] as const);
  return parts.flatMap(([count, word]) => (count > 0 ? `${count} ${word}` : [])).join(', ');
}

function fixesSentence(fixes: FixEntry[]): string {
  if (fixes.length === 0) return 'No past fix changed the behaviour of this code.';
  const count = (wanted: FixEntry['status']): number => fixes.filter(({ status }) => status === wanted).length;
  const undone = count('guarded') + count('unguarded');
  return [
    undone > 0 && `The suite guards ${count('guarded')} of ${counted(undone, 'past fix', 'past fixes')}.`,
    count('gone') > 0 &&
      `Later changes have left nothing to undo of ${undone > 0 ? `${count('gone')} more` : counted(count('gone'), 'past fix', 'past fixes')}.`,
    count('not_run') > 0 && `${count('not_run')} did not run.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** The unguarded first. */
export function shownFixes({ fixes }: MutateDocument, all: boolean): FixEntry[] {
  const [unguarded, others] = [true, false].map((wanted) =>
    (fixes ?? []).filter(({ status }) => (status === 'unguarded') === wanted),
  );
  return [...(unguarded ?? []), ...((all && others) || [])];
}
