// Of all that a run saw, the few facts that a maintainer would assert: the main outcome, and what a fault would change.
import type { Accessor } from '../oracle/checks.ts';
import { isWhole } from '../oracle/expectations.ts';
import { isAbsent, keyOf, leavesOf, NULL, numberValue, OPAQUE, type Value } from '../model/values.ts';
import type { Recording, Sighting } from './recording.ts';

/** A part of a sighting that one assertion can state. */
export interface Fact {
  sighting: Sighting;
  path: Accessor[];
  value: Value;
  /** It is asserted whether or not a mutant changes it. */
  isTelling?: boolean;
}

export interface Verdict {
  thrown: Recording['thrown'];
  isAwaited: boolean;
  facts: Fact[];
  /** The one that sets it apart from its seed, for its name. */
  headline: Fact | undefined;
  /** The runs against mutants in which an assertion would fail. */
  caught: Recording[];
}

const MAX_LEAVES = 6;
const MAX_TEXT = 100;
const MAX_FACTS = 4;
/** Where an error came from changes with any edit. */
const TRACE = /^(stack|stack_?trace|traceback)$/i;
const ORDER: Sighting['sort'][] = ['status', 'result', 'body', 'screen', 'read', 'calls', 'state', 'header'];
/** What a crash leaves in a text, and what an absent value or a mock becomes in one. */
const ACCIDENT =
  /\bundefined\b|(?<![\w.-] )\bNone\b|\bNaN\b|\[object |Mock (name|id)=|is not (a function|iterable|defined)|Cannot read propert|has no attribute|Traceback \(/;

export const showsAccident = ({ sightings, thrown }: Recording): boolean =>
  [
    thrown?.message ?? '',
    ...sightings.flatMap(({ value, isSame, element }) => (isSame ? [] : [element?.label ?? '', ...textsIn(value)])),
  ].some((text) => ACCIDENT.test(text));

const textsIn = (value: Value): string[] =>
  leavesOf(value).flatMap((leaf) => (leaf.kind === 'string' ? leaf.value : []));

/** `isFleeting` knows the texts that hold today and here, but not later or elsewhere. */
export function factsIn({ sightings }: Recording, isFleeting: (text: string) => boolean): Fact[] {
  const isStatable = (value: Value): boolean =>
    isWhole(value) &&
    !(value.kind === 'record' && value.fields.some(([name]) => TRACE.test(name))) &&
    leavesOf(value).length <= MAX_LEAVES &&
    keyOf(value).length < 600 &&
    leavesOf(value).every((leaf) => !isFleeting('text' in leaf ? leaf.text : '')) &&
    textsIn(value).every((text) => text.length <= MAX_TEXT && !isFleeting(text));
  return sightings
    .filter(({ isSame }) => !isSame)
    .flatMap((sighting) => {
      const partsOf = (value: Value, path: Accessor[]): Fact[] => {
        const isCalls = sighting.sort === 'calls' && path.length === 0;
        if (!isCalls && isStatable(value)) return [{ sighting, path, value }];
        if (value.kind === 'record')
          return value.fields.flatMap(([name, field]) =>
            TRACE.test(name) ? [] : partsOf(field, [...path, { kind: 'field', name, of: value.of }]),
          );
        if (value.kind !== 'list' || (value.of && value.of !== 'tuple')) return [];
        const length: Fact = {
          sighting,
          path: [...path, { kind: 'length' }],
          value: numberValue(value.length ?? value.items.length),
        };
        return [length, ...value.items.flatMap((item, index) => partsOf(item, [...path, { kind: 'item', index }]))];
      };
      return partsOf(sighting.value, []);
    });
}

/** Undefined where looking would be an error of the test's own. */
function valueIn({ sightings }: Recording, { sighting, path }: Fact): Value | undefined {
  const start = sightings.find(
    ({ expression, phrase }) => expression === sighting.expression && phrase === sighting.phrase,
  );
  if (sighting.element) return start?.value.kind === 'opaque' ? undefined : (start?.value ?? NULL);
  return path.reduce((value, step): Value | undefined => {
    if (step.kind === 'field')
      return value?.kind === 'record' ? value.fields.find(([name]) => name === step.name)?.[1] : undefined;
    if (value?.kind !== 'list') return undefined;
    return step.kind === 'item' ? value.items[step.index] : numberValue(value.length ?? value.items.length);
  }, start?.value);
}

export const holdsIn = (recording: Recording, fact: Fact): boolean =>
  keyOf(valueIn(recording, fact)) === keyOf(fact.value);

/** To an assertion, `20.0` equals `20`. */
const comparable = (value: Value | undefined): string | undefined =>
  JSON.stringify(value, (_, part: Partial<Value> | null) =>
    part?.kind === 'number' ? { kind: part.kind, text: part.text?.replace(/\.0$/, '') } : part,
  );

const failsIn = (recording: Recording, fact: Fact): boolean =>
  (valueIn(recording, fact) !== undefined || (fact.isTelling === true && fact.sighting.sort === 'result')) &&
  comparable(valueIn(recording, fact)) !== comparable(fact.value);

/**
 * `mutated` are the draft's runs against the mutants of its new lines, and `before` is its seed's run, if any. Undefined if no
 * assertion would fail on any of them: the lines ran, but to no effect that a test can see.
 */
export function verdictOn(
  recording: Recording,
  facts: Fact[],
  mutated: Recording[],
  before: Recording | undefined,
  phrases: string[],
): Verdict | undefined {
  const { thrown, ending, isAwaited = false } = recording;
  // No result at all is worth stating only where the seed had one.
  const isStated = (fact: Fact): boolean => !isAbsent(fact.value) || (before !== undefined && failsIn(before, fact));
  const isMain = (fact: Fact): boolean =>
    fact.path.length === 0 && (fact.sighting.sort === 'status' || (fact.sighting.sort === 'result' && isStated(fact)));
  const isNews = (fact: Fact): boolean => before === undefined || !holdsIn(before, fact);
  const rankOf = (fact: Fact): number => interestOf(fact) + (isNews(fact) ? 0 : 2.5);
  const ranked = facts.toSorted((one, other) => rankOf(one) - rankOf(other));
  const chosen = [...ranked.filter(isMain).slice(0, 1), ...facts.filter(({ isTelling }) => isTelling)];
  const byError = mutated.filter(
    (run) => thrown && (run.ending === 'returned' || (run.ending === 'threw' && keyOf(run.thrown) !== keyOf(thrown))),
  );
  const alike = mutated.filter((run) => run.ending === ending && !byError.includes(run));
  const missed = (): Recording[] => alike.filter((run) => !chosen.some((fact) => failsIn(run, fact)));
  while (chosen.length < MAX_FACTS) {
    const open = missed();
    const [best] = ranked.filter((fact) => open.some((run) => failsIn(run, fact)));
    if (!best) break;
    chosen.push(best);
  }
  // A few mutants are a poor sample of a whole function, so the proof judges what tells by itself.
  const shifts = facts.filter((fact) => before && isOnPage(fact) && failsIn(before, fact));
  const isTold = shifts.length > 0 || facts.some(({ isTelling }) => isTelling);
  if (!isTold && mutated.length > 0 && byError.length === 0 && missed().length === alike.length) return undefined;
  if (!chosen.some(isNews)) chosen.push(...shifts.slice(0, 1));
  chosen.push(...messagesAmong(ranked.filter(isNews), chosen, phrases));
  chosen.push(...expectedOf(ranked.filter(isNews), chosen, before === undefined, thrown !== undefined));
  if (chosen.length === 0 && !thrown) chosen.push(...ranked.filter(isNews).slice(0, 1));
  const all = withCounts(chosen, facts);
  const caught = [...byError, ...alike.filter((run) => all.some((fact) => failsIn(run, fact)))];
  return all.length > 0 || thrown
    ? { thrown, isAwaited, facts: all, caught, headline: headlineOf(all, isNews) }
    : undefined;
}

/** The chosen facts and the sizes of the lists that hold them, in the order in which a test states them. */
function withCounts(chosen: Fact[], facts: Fact[]): Fact[] {
  const counts = facts.filter((fact) => isCount(fact) && chosen.some((other) => isInside(other, fact)));
  const all = facts.filter((fact) => chosen.includes(fact) || counts.includes(fact));
  return all.sort((one, other) => ORDER.indexOf(one.sighting.sort) - ORDER.indexOf(other.sighting.sort));
}

function headlineOf(facts: Fact[], isNews: (fact: Fact) => boolean): Fact | undefined {
  const stated = [...facts.filter((fact) => !isCount(fact)), ...facts];
  return stated.find(isNews) ?? stated[0];
}

/** For a draft that is there to notice faults: `mutated` are its runs against those. Undefined if it notices none. */
export function verdictAgainst(
  recording: Recording,
  facts: Fact[],
  mutated: Recording[],
  before: Recording | undefined,
): Verdict | undefined {
  // Whatever the test asserts, it fails on an error that it does not expect.
  const failing = mutated.filter(({ ending }) => ending === 'crashed' || (ending === 'threw' && !recording.thrown));
  // A recorder may report only the state that the act changed, so what a fault left as it was is missing.
  const changed = recording.sightings.filter(({ sort, isSame, phrase }) => sort === 'state' && !isSame && !phrase);
  const unchanged = changed.map((sighting) => ({ ...sighting, value: OPAQUE }));
  const others = mutated
    .filter((run) => !failing.includes(run))
    .map((run) => ({ ...run, sightings: [...run.sightings, ...unchanged] }));
  const verdict =
    verdictOn(recording, facts, others, before, []) ??
    (failing.length > 0 ? verdictOn(recording, facts, [], before, []) : undefined);
  if (!verdict || verdict.caught.length + failing.length === 0) return undefined;
  const telling = verdict.facts.filter((fact) => verdict.caught.some((run) => failsIn(run, fact)));
  const headline = telling.find((fact) => !isCount(fact)) ?? telling[0] ?? verdict.headline;
  return { ...verdict, headline, caught: [...verdict.caught, ...failing] };
}

/** The lower, the sooner a reader would look at it. */
const interestOf = (fact: Fact): number =>
  ORDER.indexOf(fact.sighting.sort) + (isCount(fact) ? 0.5 : 0) + (isOmission(fact) ? 4 : 0);

/** What an answer says belongs with its status. And no mutant is made of logging, yet a warning may be all that the lines do. */
function messagesAmong(news: Fact[], chosen: Fact[], phrases: string[]): Fact[] {
  const body = news.find(({ sighting, path }) => sighting.sort === 'body' && path.length === 0 && !sighting.phrase);
  const told = news.find(
    ({ sighting, value }) =>
      /calls|body/.test(sighting.sort) &&
      textsIn(value).some((text) => phrases.some((phrase) => text.includes(phrase))),
  );
  return [
    ...(body && !chosen.some(({ sighting }) => sighting.sort === 'body') ? [body] : []),
    ...(told && told !== body && !chosen.some(({ sighting }) => sighting === told.sighting) ? [told] : []),
  ];
}

/** What a reader looks for, whatever the mutants say: how often a failing call was tried, and all that a new test sent or changed. */
function expectedOf(news: Fact[], chosen: Fact[], isNew: boolean, hasThrown: boolean): Fact[] {
  const isRetry = (fact: Fact): boolean => fact.path.length === 1 && isCount(fact) && isRepetition(fact.sighting.value);
  const isEffect = ({ sighting: { sort, phrase }, value }: Fact): boolean =>
    sort === 'calls'
      ? textsIn(value).length > 0
      : sort === 'state' && (phrase ? value.kind === 'boolean' && value.value : value.kind !== 'code');
  const open = news.filter((fact) => !chosen.includes(fact));
  if (hasThrown) return open.filter((fact) => fact.sighting.sort === 'calls' && isRetry(fact)).slice(0, 1);
  const room = MAX_FACTS - 1 - chosen.filter((fact) => !isCount(fact)).length;
  if (isNew) return open.filter(isEffect).slice(0, Math.max(0, room));
  // Where all that is chosen holds for the seed too, the test would not show what its edit did.
  return chosen.some((fact) => news.includes(fact))
    ? []
    : open.filter((fact) => fact.sighting.sort === 'state' && isEffect(fact)).slice(0, 1);
}

const isRepetition = (calls: Value): boolean =>
  calls.kind === 'list' && calls.items.length > 1 && new Set(calls.items.map(keyOf)).size === 1;

const isOnPage = ({ sighting }: Fact): boolean => sighting.sort === 'body' && !!sighting.phrase;

const isOmission = ({ sighting, value }: Fact): boolean =>
  !!sighting.phrase && value.kind === 'boolean' && !value.value;

export const isCount = ({ path }: Fact): boolean => path.at(-1)?.kind === 'length';

/** An item that is missing would be a crash, so the list's length is checked first. Nobody counts a call's arguments. */
const isInside = (fact: Fact, count: Fact): boolean =>
  fact !== count &&
  (count.sighting.sort !== 'calls' || count.path.length === 1) &&
  fact.sighting === count.sighting &&
  keyOf(fact.path.slice(0, count.path.length - 1)) === keyOf(count.path.slice(0, -1));
