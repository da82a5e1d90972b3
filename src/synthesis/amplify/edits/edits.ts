// The small changes that may take a draft to a gap, each with a guess at how likely it is to.
import type { ParsedFile } from '../../../languages/parse.ts';
import { groupBy, memoizeWeakly } from '../../../system/collections.ts';
import type { Notation } from '../../reading/notation.ts';
import { directCalls } from '../direct.ts';
import type { Edit } from '../draft.ts';
import type { Amplifier } from '../language.ts';
import { literalsIn, piecesOf } from '../pieces.ts';
import type { Probe } from '../probe.ts';
import type { Wants } from '../wants.ts';
import type { Context } from './context.ts';
import { addedFields, addedFlags, removedFields } from './fields.ts';
import { literalEdits, memberEdits } from './literals.ts';
import { borrowedSteps, stepEdits } from './steps.ts';

export function editsOf(probe: Probe, wants: Wants, language: Amplifier): Edit[] {
  const { draft, lines } = probe;
  const context: Context = {
    language,
    probe,
    wants,
    guards: wants.guards.filter(({ line }) => lines.includes(line)),
    pieces: piecesOf(draft, language),
    others: literalsOf(language.notation)(draft.seed.file),
    show: (value) => language.literal(value, draft.seed),
  };
  const { vary } = draft.seed;
  if (vary) return [...vary(draft), ...literalEdits(context), ...language.editsOf(draft, wants, probe)];
  return [literalEdits, memberEdits, addedFields, removedFields, addedFlags, stepEdits, borrowedSteps]
    .flatMap((operator) => operator(context))
    .concat(language.editsOf(draft, wants, probe), directCalls(probe, wants, language));
}

const literalsOf = memoizeWeakly((notation: Notation) =>
  memoizeWeakly((file: ParsedFile) => groupBy(literalsIn(file.root, notation), ({ place }) => place)),
);
