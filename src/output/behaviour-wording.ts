// What every format says of `heal diff --behaviour`.
import type { BehaviourChange, BehaviourSearch, DiffDocument } from '../compare/diff/document.ts';
import { sumBy } from '../system/collections.ts';
import { counted } from '../system/wording.ts';

/** Undefined without `--behaviour`. */
export function behaviourSentence(document: DiffDocument): string | undefined {
  const { behaviour_changes: changes, behaviour_searches: searches } = document;
  if (!changes || !searches) return undefined;
  if (searches.length === 0) return 'Behaviour: no function has changed beyond comments, types and layout.';
  const tried = searches.filter(({ inputs }) => inputs > 0);
  if (tried.length === 0)
    return `Behaviour: none of the ${counted(searches.length, 'changed function')} could be compared.`;
  const effort = `${counted(
    sumBy(tried, ({ inputs }) => inputs),
    'input',
  )} to ${tried.length} of ${counted(searches.length, 'changed function')}`;
  return changes.length > 0
    ? `Behaviour: ${counted(changes.length, 'difference')}, from ${effort}.`
    : `Behaviour: no difference found, from ${effort}.`;
}

export function noticeOf({ noticed, noticed_by: test }: BehaviourChange): string {
  if (noticed === null) return 'The suite could not be run on it';
  return test
    ? `Noticed by ${[test.name && `"${test.name}"`, test.file].filter(Boolean).join(' in ') || 'the suite'}`
    : 'No test notices';
}

export function untriedIn({ behaviour_searches: searches }: DiffDocument): BehaviourSearch[] {
  return searches?.filter(({ inputs }) => inputs === 0) ?? [];
}
