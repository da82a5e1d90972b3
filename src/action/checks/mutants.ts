import { mutate } from '../../api/mutate.ts';
import { clipped, code } from '../../output/formats/fitting.ts';
import { countsSentence, scoreSentence, survivorsOf } from '../../output/mutate-wording.ts';
import { prose } from '../../system/markdown.ts';
import { counted } from '../../system/wording.ts';
import type { MutantEntry, MutateDocument } from '../../verify/mutation/document.ts';
import type { Check, Remark } from './check.ts';

export const mutants: Check = {
  title: 'Surviving mutants',
  weight: 4,
  columns: ['Function', 'No test fails when'],
  isEnforced: ({ minScore }) => minScore !== undefined,
  async run(call, { base, within, unconfined, minScore }, seconds) {
    const scopes = within ? ['.'] : [];
    const document = await mutate(call, {
      scopes,
      base,
      changedLines: true,
      unconfined,
      minScore,
      timeBudget: seconds,
    });
    const { counts, score, check, notes } = document;
    const fallsShort = check?.passed === false;
    const isWhole = counts.not_run === 0;
    const unrun = `${counted(counts.not_run, 'mutant')} did not run.`;
    const uncovered = `${counted(counts.not_covered, 'mutant')} on code that no test runs. The score counts that as missed.`;
    return {
      headline: headlineOf(document) + (fallsShort ? ` At least ${minScore}% is asked for.` : ''),
      fallsShort,
      remarks: survivorsOf(document, true).flatMap(({ shown }) => shown.map(remarkOn)),
      gaps: isWhole
        ? []
        : [unrun, ...notes.map((note) => note.replace(/Another run goes on.*/, 'Raise `time-budget`.'))],
      limits: [...(counts.not_covered > 0 ? [uncovered] : []), ...(isWhole ? notes : [])],
      advice:
        counts.survived > 0
          ? 'One is shown for each line. `heal tests FILE:FUNCTION` writes tests that catch them. Some change nothing, and no test can.'
          : undefined,
      outputs: { 'surviving-mutants': isWhole ? counts.survived : null, 'mutation-score': isWhole ? score : null },
    };
  },
};

function headlineOf(document: MutateDocument): string {
  if (document.mutants.length === 0) return 'The changed lines have no mutants.';
  const others = countsSentence({ ...document, counts: { ...document.counts, killed: 0, timeout: 0 } });
  return scoreSentence(document) + (others && ` ${others}.`);
}

function remarkOn({ file, line, symbol, change }: MutantEntry): Remark {
  return {
    file,
    line,
    isFault: true,
    title: 'Surviving mutant',
    message: `No test fails when ${change}`,
    cells: [symbol === null ? '' : code(symbol), prose(clipped(change))],
  };
}
