// A suite's hook may fail each test that leaves an error behind. Its own tests of errors show how to say that one was meant.
import { linesOf } from '../../targets/target.ts';
import { type Edit, textOf } from './draft.ts';
import type { Amplifier } from './language.ts';
import { meansToFail, type Probe } from './probe.ts';
import type { Wants } from './wants.ts';

const MAX_RESETS = 2;

/** For a draft that came to a gap and then failed: the same with a step at its end that empties a list of its fixture's. */
export function resetsFor(probe: Probe, { aim, habits, file }: Wants, { resets }: Amplifier): Edit[] {
  const { draft, lines, recording } = probe;
  const isAtGap = linesOf(aim.target, 'line').some((line) => lines.includes(line));
  if (!resets || !isAtGap || !meansToFail(probe, file.text) || draft.later.some(({ text }) => resets.test(text)))
    return [];
  const names = textOf(draft).split(/[^\w$]+/);
  const steps = habits.split('\n').filter((line) => resets.test(line.trim()));
  const isChanged = (text: string): boolean =>
    recording.sightings.some(({ sort, expression }) => sort === 'state' && text.startsWith(`${expression} `));
  return [...new Set(steps.map((line) => line.trim()))]
    .filter((text) => names.includes(text.replace(/\W.*/, '')) && isChanged(text))
    .slice(0, MAX_RESETS)
    .map((text) => ({
      draft: { ...draft, later: [...draft.later, { text, depth: draft.depth }] },
      says: '',
      weight: 12 - textOf(draft).length / 200,
    }));
}
