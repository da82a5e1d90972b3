import type { Material } from '../inputs/material.ts';
import { matcherOf } from '../inputs/patterns.ts';
import { tokensOf } from '../inputs/vary.ts';
import { fitsSlot, isLeftOut } from '../model/shapes.ts';
import { type Spot, spotsOf } from '../inputs/spots.ts';
import { usualNumbers, usualStrings } from '../inputs/vocabulary.ts';
import { type Case, lastCall, withoutCall } from '../model/cases.ts';
import { type Call, type Value, UNDEFINED, keyOf, numberValue, partsOf, stringValue } from '../model/values.ts';
import { byCost } from './archive.ts';
import type { Catches } from './catches.ts';
import type { Choice } from './choose.ts';
import type { Search } from './explore.ts';
import type { Trial } from './trial.ts';

const MAX_STEPS = 24;
const MAX_TRIES = 160;
const TESTED_TOGETHER = 12;

/** The plainest trial to be found that still runs the choice's lines and catches its faults. */
export async function shrink(
  { trial: first, faults, lines }: Choice,
  search: Search,
  catches: Catches,
): Promise<Trial> {
  const { archive } = search;

  let best = first;
  for (let step = 0; step < MAX_STEPS && !first.documented && !search.isOutOfTime(); step++) {
    const { cost, outcome } = best;
    const cases = [...new Map(simplerCases(best, search).map((calls) => [keyOf(calls), calls])).values()];
    const rivals = (await archive.run(cases.slice(0, MAX_TRIES)))
      .filter((rival) => rival.cost < cost && rival.outcome.ending === outcome.ending)
      .filter((rival) => lines.every((line) => rival.outcome.lines.includes(line)))
      .sort(byCost);
    let better: Trial | undefined;
    for (let from = 0; !better && from < rivals.length; from += TESTED_TOGETHER) {
      [better] = await catches.catchingAll(rivals.slice(from, from + TESTED_TOGETHER), faults);
    }
    if (!better) break;
    best = better;
  }
  return best;
}

function simplerCases({ calls, outcome }: Trial, search: Search): Case[] {
  const { archive, drawer } = search;
  const spots = spotsOf(calls, archive.subject).filter(({ value, slot }) => !isLeftOut(value, slot));
  const last = lastCall(calls);
  const makers = archive.material.makers.get(outcome.steps[last.on ?? -1]?.type ?? '')?.slice(0, 8) ?? [];
  const missing = archive.subject.signatureOf(last.callee).parameters[last.args.length];
  const passed = ({ slot, value }: Spot): Value[] =>
    (archive.material.passed.get(slot.name) ?? []).filter(({ kind }) => kind === value.kind).slice(0, 4);
  return [
    ...calls.map((_, index) => withoutCall(calls, index)),
    // The last call on an earlier object, or on a fresh one, with none of the calls between.
    ...(calls.length > 2 ? [calls[0] as Call, ...makers] : makers).map((first) => [first, { ...last, on: 0 }]),
    ...calls.map((call, index) => calls.with(index, { ...call, args: call.args.slice(0, -1) })),
    ...(missing ? [calls.with(-1, { ...last, args: [...last.args, drawer.value(missing)] })] : []),
    ...spots.flatMap((spot) => (isLeftOut(UNDEFINED, spot.slot) ? [spot.put(UNDEFINED)] : [])),
    ...spots
      .toSorted((one, other) => partsOf(other.value).length - partsOf(one.value).length)
      .flatMap((spot) =>
        [
          ...simplerValues(spot, search),
          ...passed(spot),
          ...(fitsSlot(spot.value, spot.slot) ? [] : [drawer.value(spot.slot), drawer.value(spot.slot)]),
        ].map(spot.put),
      ),
  ];
}

function simplerValues({ value, slot }: Spot, search: Search): Value[] {
  const numbers = usualNumbers(slot.name).slice(0, 4);
  const strings = usualStrings(slot.name).slice(0, 3);
  switch (value.kind) {
    case 'number': {
      const old = Number(value.text);
      if (numbers.includes(old)) return [];
      return [
        ...numbers,
        Math.round(old) + 0,
        Number(old.toPrecision(1)),
        Number(old.toPrecision(2)),
        -1,
        0,
        1,
        0.5,
      ].map(numberValue);
    }
    case 'string':
      return [
        ...strings,
        ...familiarTexts(value.value, search),
        ...withUsualStart(value.value, strings),
        ...plainerTexts(value.value, search.archive.material),
      ].map(stringValue);
    case 'list': {
      const { items } = value;
      const counted = items.map((item, at) => (item.kind === 'number' ? numberValue(at + 1) : item));

      return [counted, ...cutsOf(items)].map((some) => ({ ...value, items: some }));
    }
    case 'record':
      return cutsOf(value.fields).map((fields) => ({ ...value, fields }));
    default:
      return [numberValue(numbers[0] as number), stringValue(strings[0] as string)];
  }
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
function familiarTexts(text: string, { aim, archive: { material, subject } }: Search): string[] {
  const near = subject.patterns.filter(({ line, source }) => aim.isNear(line) && matcherOf(source)(text));
  const inside = [...material.words].filter((word) => word.length > 3 && text.includes(word));
  return [...inside, ...near.flatMap(({ source }) => material.textsMatching(source).slice(0, 4))].slice(0, 12);
}

/** What matters in a made-up text is often its marks, which can as well follow a text that reads well. */
function withUsualStart(text: string, usual: string[]): string[] {
  const marks = /[^\p{L}\d][^]*/u.exec(text)?.[0];
  return marks ? usual.map((start) => start + marks) : [];
}

/** With a part left out, or with a real word for a made-up one. */
function plainerTexts(text: string, { words }: Material): string[] {
  const tokens = tokensOf(text);
  const isStrange = (token: string): boolean => /\p{L}/u.test(token) && !words.has(token.toLowerCase());
  const reworded = tokens.flatMap((token, at) => (isStrange(token) ? [tokens.with(at, 'sample').join('')] : []));
  const cuts = [tokens.length >> 1, 2, 1].flatMap((size) => tokens.map((_, at) => tokens.toSpliced(at, size).join('')));
  return [...new Set([...reworded, `sample${text}`, `${text}sample`, ...cuts])].slice(0, 40);
}
