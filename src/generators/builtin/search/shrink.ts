import { type Spot, spotsOf } from '../inputs/spots.ts';
import { usualNumbers, usualStrings } from '../inputs/vocabulary.ts';
import { type Case, withoutCall } from '../model/cases.ts';
import { keyOf, numberValue, stringValue, type Value } from '../model/values.ts';
import { byCost } from './archive.ts';
import type { Catches } from './catches.ts';
import type { Choice } from './choose.ts';
import type { Search } from './explore.ts';
import type { Trial } from './trial.ts';

const MAX_STEPS = 12;
const MAX_TRIES = 120;
const MAX_TESTED = 16;

/** The plainest trial to be found that still runs the choice's lines and catches its faults. */
export async function shrink(
  { trial: first, faults, lines }: Choice,
  search: Search,
  catches: Catches,
): Promise<Trial> {
  const { archive } = search;
  const seen = new Set<string>();
  let best = first;
  for (let step = 0; step < MAX_STEPS && !first.documented && !search.isOutOfTime(); step++) {
    const { cost, outcome } = best;
    const cases = simplerCases(best.calls, search).filter((calls) => seen.size < seen.add(keyOf(calls)).size);
    let rivals = (await archive.run(cases.slice(0, MAX_TRIES)))
      .filter((rival) => rival.cost < cost && rival.outcome.ending === outcome.ending)
      .filter((rival) => lines.every((line) => rival.outcome.lines.includes(line)))
      .sort(byCost)
      .slice(0, MAX_TESTED);
    for (const fault of faults) {
      await catches.test(rivals, fault);
      rivals = rivals.filter((rival) => catches.catches(rival, fault));
    }
    if (!rivals[0]) break;
    best = rivals[0];
  }
  return best;
}

function simplerCases(calls: Case, { archive }: Search): Case[] {
  const spots = spotsOf(calls, archive.subject);
  const passed = ({ slot, value }: Spot): Value[] =>
    (archive.material.passed.get(slot.name) ?? []).filter(({ kind }) => kind === value.kind).slice(0, 4);
  return [
    ...calls.map((_, index) => withoutCall(calls, index)),
    ...calls.map((call, index) => calls.with(index, { ...call, args: call.args.slice(0, -1) })),
    ...spots.flatMap((spot) => [...simplerValues(spot), ...passed(spot)].map(spot.put)),
  ];
}

function simplerValues({ value, slot }: Spot): Value[] {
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
      return [...strings, ...shorterTexts(value.value)].map(stringValue);
    case 'list': {
      const { items } = value;
      const counted = items.map((item, at) => (item.kind === 'number' ? numberValue(at + 1) : item));
      const shorter = [items.slice(0, items.length >> 1), ...items.map((_, at) => items.toSpliced(at, 1))];
      return [counted, ...shorter].map((some) => ({ ...value, items: some }));
    }
    case 'record':
      return value.fields.map((_, at) => ({ ...value, fields: value.fields.toSpliced(at, 1) }));
    default:
      return [numberValue(numbers[0] as number), stringValue(strings[0] as string)];
  }
}

/** By whole words and marks, so that what is left still reads as text. */
function shorterTexts(text: string): string[] {
  const tokens = text.match(/[\p{L}\d]+|[^]/gu) ?? [];
  const cuts = [tokens.length >> 1, 2, 1].flatMap((size) => tokens.map((_, at) => tokens.toSpliced(at, size).join('')));
  return [...new Set(cuts)].slice(0, 40);
}
