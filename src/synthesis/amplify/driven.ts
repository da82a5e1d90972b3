// A driver's test has no seed to differ from, so it states more of its outcome than an edited test does.
import { wordsOf } from '../inputs/vocabulary.ts';
import { leavesOf } from '../model/values.ts';
import { type Draft, isEdited } from './draft.ts';
import type { Fact, Verdict } from './facts.ts';

const MAX_FIELDS = 5;

/** What is undefined inside a value is what the driver's input left out. */
export function forDriven(facts: Fact[], draft: Draft): Fact[] {
  if (!draft.seed.vary) return facts;
  const sound = facts.filter(({ value }) => leavesOf(value).every(({ kind }) => kind !== 'undefined'));
  const outcome = sound.filter(({ sighting: { sort } }) => sort === 'result' || sort === 'body');
  const telling = outcome
    .filter(({ path }) => path.length === 0 || (!isEdited(draft) && path.at(-1)?.kind === 'field'))
    .filter(({ sighting, path }) => path.length > 0 || sighting.sort === 'body')
    .slice(0, MAX_FIELDS);
  return sound.map((fact) => (telling.includes(fact) ? { ...fact, isTelling: true } : fact));
}

/** `returns the article`, for a function whose name says what it gives. */
export function givenBy(name: string, draft: Draft, { headline }: Verdict): string | undefined {
  const noun = /^(?:get|find|list|load|fetch|create|update|add) (.+?)(?: by .*)?$/.exec(wordsOf(name))?.[1];
  const isWhole =
    headline?.sighting.sort === 'result' && (headline.path.length > 0 || /record|list/.test(headline.value.kind));
  return draft.seed.vary && !isEdited(draft) && noun && isWhole ? `returns the ${noun}` : undefined;
}
