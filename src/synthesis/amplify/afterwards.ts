// What a draft keeps of its seed after the act: the looks that the assertions took, what those need, and the clean-up.
import type { Draft, Step } from './draft.ts';
import type { Verdict } from './facts.ts';
import type { Amplifier } from './language.ts';

type Rules = Pick<Amplifier, 'cleansUp' | 'refreshes'>;

const namesIn = (text: string): string[] => text.match(/[\w$]+/g) ?? [];

/** Up to the seed's next act, which the later assertions are about. */
export function looksOf({ later, act }: Draft, { cleansUp, refreshes }: Rules): Step[] {
  const looks: Step[] = [];
  for (const step of later.filter(({ closer, text }) => closer === undefined && !cleansUp.test(text))) {
    const isNeeded = step.isRead || refreshes?.test(step.text);
    const isAnotherAct = !isNeeded && (step.binds === undefined || step.binds === act.binding?.name);
    if (isAnotherAct) break;
    if (step.text !== act.binding?.name) looks.push(step);
  }
  return looks;
}

export const cleanUpOf = ({ later, depth }: Draft, { cleansUp }: Rules): string[] =>
  later
    .filter((step) => !step.isRead && step.closer === undefined && step.depth <= depth && cleansUp.test(step.text))
    .map(({ text }) => text);

/** The statements that have to stand between the act and these assertions. */
export function preludeOf(draft: Draft, { facts }: Verdict, rules: Rules): string[] {
  const reads = facts.filter(({ sighting }) => sighting.sort === 'read');
  const used = new Set(reads.flatMap(({ sighting }) => namesIn(sighting.expression)));
  const needed = looksOf(draft, rules).reduceRight<string[]>((kept, { text, binds = '', isRead }) => {
    const isRefresh =
      rules.refreshes?.test(text) &&
      namesIn(text)
        .slice(0, -1)
        .every((name) => used.has(name));
    if (isRead || !(isRefresh || namesIn(binds).some((name) => used.has(name)))) return kept;
    for (const name of namesIn(text)) used.add(name);
    return [text, ...kept];
  }, []);
  return [...new Set([...needed, ...facts.flatMap(({ sighting }) => sighting.prelude ?? [])])];
}

/** The seed's own name for the result, or else one that the draft does not use. */
export function resultNameOf({ act, setUp, heading }: Draft, isResponse = false): string {
  const taken = namesIn([...heading.parameters, ...setUp.map(({ text }) => text), act.expression].join(' '));
  return (
    act.binding?.name ??
    [isResponse ? 'response' : 'result', 'outcome'].find((name) => !taken.includes(name)) ??
    'actual'
  );
}
