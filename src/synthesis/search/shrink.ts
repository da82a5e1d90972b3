import type { SeedPool } from '../inputs/seed-pool.ts';
import { matcherOf } from '../inputs/patterns.ts';
import { tokensOf } from '../inputs/vary.ts';
import { fitsSlot, isLeftOut, type Slot } from '../model/shapes.ts';
import { type Spot, spotsOf } from '../inputs/spots.ts';
import { usualNumbers, usualStrings } from '../inputs/vocabulary.ts';
import { type Case, caseOf, lastCall, withoutCall } from '../model/cases.ts';
import { type Call, type Value, UNDEFINED, keyOf, numberValue, partsOf, stringValue } from '../model/values.ts';
import { byCost } from './archive.ts';
import type { KillMatrix } from './kill-matrix.ts';
import type { Choice } from './choose.ts';
import type { Search } from './explore.ts';
import { type Goal, metBy, mutantsAmong, ofKind } from './goals.ts';
import type { Trial } from './trial.ts';

const MAX_STEPS = 24;
const MAX_TRIES = 160;
const TESTED_TOGETHER = 12;

/** Those of the rivals that catch enough. */
type Sieve = (rivals: Trial[]) => Promise<Trial[]>;

/** The plainest trial to be found that still runs the choice's lines and catches its mutants. */
export async function shrink({ trial, met }: Choice, search: Search, kills: KillMatrix): Promise<Trial> {
  const [lines, mutants] = [ofKind('line', met), mutantsAmong(met)];
  const catchingAll = await descend(trial, lines, search, (rivals) => kills.catchingAll(rivals, mutants));
  if (catchingAll.isPlausible || lines.length === 0) return catchingAll;
  // An odd input is kept for its lines. The further mutants that its oddness catches are not worth it.
  return descend(catchingAll, lines, search, (rivals) => kills.catchingAny(rivals, mutants));
}

/** The plainest trial to be found that still meets the `lines` and gets through the sieve. */
export async function descend(first: Trial, lines: Goal[], search: Search, sieve: Sieve): Promise<Trial> {
  const { archive } = search;
  let best = first;
  for (let step = 0; step < MAX_STEPS && !first.documented && !search.isOutOfTime(); step++) {
    const { cost, outcome } = best;
    const cases = [...new Map(simplerCases(best, search).map((tried) => [keyOf(tried), tried])).values()];
    const rivals = (await archive.run(cases.slice(0, MAX_TRIES)))
      .filter((rival) => rival.cost < cost && rival.outcome.ending === outcome.ending)
      .filter((rival) => metBy(rival, lines).length === lines.length)
      .sort(byCost);
    let better: Trial | undefined;
    for (let from = 0; !better && from < rivals.length; from += TESTED_TOGETHER) {
      [better] = await sieve(rivals.slice(from, from + TESTED_TOGETHER));
    }
    if (!better) break;
    best = better;
  }
  return best;
}

function simplerCases(trial: Trial, search: Search): Case[] {
  const { calls, setting, outcome } = trial;
  const { archive, sampler } = search;
  const spots = spotsOf(trial, archive.subject).filter(({ value, slot }) => !isLeftOut(value, slot));
  const last = lastCall(calls);
  const makers = archive.seedPool.makers.get(outcome.steps[last.on ?? -1]?.type ?? '')?.slice(0, 8) ?? [];
  const missing = archive.subject.signatureOf(last.callee).parameters[last.args.length];
  const passed = (spot: Spot): Value[] =>
    archive.seedPool
      .passedAt(spot)
      .filter(({ kind }) => kind === spot.value.kind)
      .slice(0, 6);
  const fewerCalls = [
    ...calls.map((_, index) => withoutCall(calls, index)),
    // The last call on an earlier object, or on a fresh one, with none of the calls between.
    ...(calls.length > 2 ? [calls[0] as Call, ...makers] : makers).map((first) => [first, { ...last, on: 0 }]),
    ...calls.map((call, index) => calls.with(index, { ...call, args: call.args.slice(0, -1) })),
    ...(missing ? [calls.with(-1, { ...last, args: [...last.args, sampler.value(missing)] })] : []),
  ];
  return [
    ...fewerCalls.map((others) => caseOf(others, setting)),
    ...setting.map((_, index) => caseOf(calls, setting.toSpliced(index, 1))),
    ...spots.flatMap((spot) => (isLeftOut(UNDEFINED, spot.slot) ? [spot.put(UNDEFINED)] : [])),
    ...spots
      .toSorted((one, other) => partsOf(other.value).length - partsOf(one.value).length)
      .flatMap((spot) =>
        [
          ...simplerValues(spot, search),
          ...passed(spot),
          ...(fitsSlot(spot.value, spot.slot) ? [] : [sampler.value(spot.slot), sampler.value(spot.slot), UNDEFINED]),
        ].map(spot.put),
      ),
  ];
}

function simplerValues({ value, slot }: Spot, search: Search): Value[] {
  switch (value.kind) {
    case 'number':
      return simplerNumbers(Number(value.text), slot.name).map(numberValue);
    case 'string':
      return simplerTexts(value.value, slot.name, search).map(stringValue);
    case 'list': {
      const counted = value.items.map((item, at) => (item.kind === 'number' ? numberValue(at + 1) : item));
      return [counted, ...cutsOf(value.items)].map((items) => ({ ...value, items }));
    }
    case 'path':
      return [];
    case 'record':
      return cutsOf(value.fields).map((fields) => ({ ...value, fields }));
    default:
      return [
        ...simplerOfItsKind(value, slot),
        numberValue(usualNumbers(slot.name)[0] as number),
        stringValue(usualStrings(slot.name)[0] as string),
      ];
  }
}

function simplerOfItsKind(value: Value, { shape }: Slot): Value[] {
  if (value.kind === 'made') return [{ ...value, call: { ...value.call, args: value.call.args.slice(0, -1) } }];
  if (value.kind === 'recorder') return [{ kind: 'recorder' }];
  return shape.kind === 'code' ? shape.samples.slice(0, 6) : [];
}

function simplerNumbers(old: number, name: string): number[] {
  const usual = usualNumbers(name).slice(0, 4);
  const rounded = [Math.round(old) + 0, Number(old.toPrecision(1)), Number(old.toPrecision(2))];
  return usual.includes(old) ? [] : [...usual, ...rounded, -1, 0, 1, 0.5];
}

function simplerTexts(text: string, name: string, search: Search): string[] {
  const usual = usualStrings(name).slice(0, 4);
  return [
    ...usual,
    ...familiarTexts(text, search),
    ...marksWithUsualText(text, usual),
    ...plainerTexts(text, search.archive.seedPool),
  ];
}

/** Without a half, without a quarter, and so on down to single items. */
function cutsOf<Item>(items: Item[]): Item[][] {
  const cuts: Item[][] = [];
  for (let size = items.length; size > 0; size >>= 1) {
    for (let at = 0; at < items.length; at += size) cuts.push(items.toSpliced(at, size));
  }
  return cuts;
}

/** Text that a person wrote, and that the patterns near the target take as they take this. */
function familiarTexts(text: string, { aim, archive: { seedPool, subject } }: Search): string[] {
  const near = subject.patterns.filter(({ line, source }) => aim.isNear(line) && matcherOf(source)(text));
  const inside = [...seedPool.words].filter((word) => word.length > 3 && text.includes(word));
  return [...inside, ...near.flatMap(({ source }) => seedPool.textsMatching(source).slice(0, 4))].slice(0, 12);
}

/** What matters in a made-up text is often its marks, which can as well follow or lead a text that reads well. */
function marksWithUsualText(text: string, usual: string[]): string[] {
  const marks = /[^\p{L}\d][^]*/u.exec(text)?.[0];
  const leading = /^[^\p{L}\d\s]+/u.exec(text)?.[0];
  return usual.flatMap((words) => [...(marks ? [words + marks] : []), ...(leading ? [leading + words] : [])]);
}

/** With a part left out, or with a real word for a made-up one. */
function plainerTexts(text: string, { words }: SeedPool): string[] {
  const tokens = tokensOf(text);
  const isStrange = (token: string): boolean => /\p{L}/u.test(token) && !words.has(token.toLowerCase());
  const reworded = tokens.flatMap((token, at) => (isStrange(token) ? [tokens.with(at, 'sample').join('')] : []));
  const renumbered = tokens.flatMap((token, at) => (/^\d\d+$/.test(token) ? [tokens.with(at, '2').join('')] : []));
  const cuts = [tokens.length >> 1, 2, 1].flatMap((size) => tokens.map((_, at) => tokens.toSpliced(at, size).join('')));
  const lines = text.split('\n');
  const relined =
    lines.length < 2 ? [] : lines.flatMap((line, at) => [lines.toSpliced(at, 1), lines.with(at, line.trimEnd())]);
  return [
    ...new Set([
      ...relined.map((kept) => kept.join('\n')),
      ...reworded,
      ...renumbered,
      `sample${text}`,
      `${text}sample`,
      ...cuts,
    ]),
  ].slice(0, 40);
}
