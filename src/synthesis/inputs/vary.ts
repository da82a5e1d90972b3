import { type Case, caseOf, type Outcome, withoutCall } from '../model/cases.ts';
import { fits, slotAt } from '../model/shapes.ts';
import { type Call, keyOf, numberValue, stringValue, type Value } from '../model/values.ts';
import { sampleOfPattern } from './patterns.ts';
import type { Sampler } from './sampler.ts';
import { narrowed, slotOfPart, type Spot, spotsOf } from './spots.ts';

const MAX_ITEMS = 12;
const MAX_TEXT = 120;
/** What may stand between the parts of a text that has a format. */
const JOINTS = ['', '', ' ', '\n', '\n', '\n    '];

/** For a file with no text of its own, which hands its input to a parser elsewhere. */
const MARKS = [...':;,=#@-"([{<'];

/** The same calls with one small change to their input. `distance` is how far a wanted branch was missed. */
export function varyInput(tried: Case, outcome: Outcome, sampler: Sampler, distance?: number): Case | undefined {
  const { random } = sampler;
  const { calls, setting } = tried;
  const spots = spotsOf(tried, sampler.seedPool.subject);
  const calling = (others: Call[] | undefined): Case | undefined => others && caseOf(others, setting);
  const spot = random.pick(spots);
  const put = (value: Value | undefined): Case | undefined => value && spot?.put(value);
  return random.firstOf([
    [10, () => put(spot && nudged(spot, sampler))],
    [6, () => put(spot && sampler.value(spot.slot))],
    [4, () => withComparedValue(spots, outcome, sampler)],
    [outcome.sought?.length ? 14 : 0, () => withSoughtText(spots, outcome, sampler)],
    [distance ? 5 : 0, () => steppedBy(distance ?? 0, spots, sampler)],
    [
      2,
      () =>
        put(spot && random.pick(spots.filter((other) => other !== spot && fits(other.value, spot.slot.shape)))?.value),
    ],
    [2, () => calling(withOtherArity(calls, sampler))],
    [1, () => calling(withOneNumberThroughout(calls, sampler))],
    [1, () => put(sampler.wrongValue())],
    [calls.length > 2 ? 2 : 0, () => calling(withoutCall(calls, 1 + random.below(calls.length - 2)))],
  ]);
}

/** Where the code compared an input with something else, that is what the input should have been. */
function withComparedValue(spots: Spot[], { compared }: Outcome, { random }: Sampler): Case | undefined {
  const pair = random.pick(compared);
  if (!pair) return undefined;
  const swaps = [pair, [pair[1], pair[0]] as const].flatMap(([seen, wanted]) =>
    spots.flatMap((spot) => {
      const value = swapped(spot.value, seen, wanted);
      return value ? [{ spot, value }] : [];
    }),
  );
  const swap = random.pick(swaps);
  return swap?.spot.put(swap.value);
}

/** Where the code looked for something in a part of the input, that part becomes it or gains it. */
function withSoughtText(spots: Spot[], { sought = [] }: Outcome, sampler: Sampler): Case | undefined {
  const { random } = sampler;
  // The later searches are those of the parser's deeper rules.
  const [seen = '', pattern = ''] = random.pick(sought.slice(random.pick([0, -4, -1]))) ?? [];
  const wanted = sampleOfPattern(pattern, random);
  // A parser strips and unindents, so only the last line is sure to be as it was given.
  const part = seen.trim().split('\n').at(-1)?.trim() ?? '';
  const spot = random.pick(spots.filter(({ value }) => value.kind === 'string' && value.value.includes(part)));
  if (!wanted || spot?.value.kind !== 'string') return undefined;
  const text = spot.value.value;
  const at = text.lastIndexOf(part);
  const joint = random.pick(JOINTS) as string;
  const next = random.pick([
    part ? wanted : joint + wanted,
    part + joint + wanted,
    part + joint + wanted,
    wanted + joint + part,
  ]) as string;
  // Blanks left at the end of the line would keep a pattern's `$` from matching.
  const after = text.slice(at + part.length).replace(/^ +(?=\n|$)/, '');
  return spot.put(stringValue((text.slice(0, at) + next + after).slice(0, MAX_TEXT)));
}

/** With `wanted` for `seen`, if the value is that or holds it as part of its text. */
function swapped(value: Value, seen: Value, wanted: Value): Value | undefined {
  if (keyOf(value) === keyOf(seen)) return wanted;
  if (value.kind !== 'string' || seen.kind !== 'string' || wanted.kind !== 'string') return undefined;
  return seen.value && value.value.includes(seen.value)
    ? stringValue(value.value.replace(seen.value, () => wanted.value))
    : undefined;
}

function steppedBy(distance: number, spots: Spot[], { random }: Sampler): Case | undefined {
  const spot = random.pick(spots.filter(({ value }) => value.kind === 'number'));
  if (spot?.value.kind !== 'number') return undefined;
  const step =
    (random.pick([
      distance,
      Math.ceil(distance) + 1,
      distance / 2,
      distance / (3 + random.below(8)),
      distance * 2,
    ]) as number) * (random.chance(0.5) ? 1 : -1);
  const stepped = Number(spot.value.text) + step;
  const isWhole = spot.slot.shape.kind === 'number' && spot.slot.shape.whole;
  return spot.put(numberValue(isWhole ? Math.round(stepped) + 0 : Number(stepped.toPrecision(6))));
}

function withOtherArity(calls: Call[], sampler: Sampler): Call[] | undefined {
  const at = sampler.random.below(calls.length);
  const call = calls[at] as Call;
  const next = slotAt(sampler.seedPool.subject.signatureOf(call.callee).parameters, call.args.length);
  const grows = next.shape.kind !== 'never' && call.args.length < 8 && sampler.random.chance(0.6);
  if (!grows && call.args.length === 0) return undefined;
  return calls.with(at, { ...call, args: grows ? [...call.args, sampler.value(next)] : call.args.slice(0, -1) });
}

/** Several values that must be equal, or all zero, are seldom met one change at a time. */
function withOneNumberThroughout(calls: Call[], sampler: Sampler): Call[] {
  const value = numberValue(sampler.random.chance(0.4) ? 0 : sampler.number(''));
  const replaced = (old: Value): Value => {
    if (old.kind === 'list') return { ...old, items: old.items.map(replaced) };
    return old.kind === 'number' && sampler.random.chance(0.85) ? value : old;
  };
  return calls.map((call) => ({ ...call, args: call.args.map(replaced) }));
}

function nudged(spot: Spot, sampler: Sampler): Value | undefined {
  const { value, slot } = spot;
  const { random } = sampler;
  switch (value.kind) {
    case 'number': {
      const old = Number(value.text);
      const next = random.pick([old + 1, old - 1, 0 - old, old * 2, old * 10, old / 2, old / 10, 0]) as number;
      return numberValue(Number(next.toPrecision(6)));
    }
    case 'string':
      return stringValue(editedText(value.value, slot.name, sampler).slice(0, MAX_TEXT));
    case 'boolean':
      return { kind: 'boolean', value: !value.value };
    case 'list': {
      const { items } = value;
      const at = random.below(items.length);
      const fresh = (): Value => sampler.value(slotOfPart(spot, at, sampler.seedPool.subject), 1);
      const edited = random.firstOf([
        [3, () => items.toSpliced(at, 1)],
        [3, () => [...items, fresh()]],
        [2, () => items[at] && items.toSpliced(at, 0, items[at])],
        [1, () => items.toSorted((one, other) => keyOf(one).localeCompare(keyOf(other), 'en', { numeric: true }))],
        [1, () => items.toReversed()],
        [1, () => []],
      ]) as Value[];
      return { ...value, items: edited.slice(0, MAX_ITEMS) };
    }
    case 'record': {
      const shape = narrowed(slot.shape, value);
      const absent =
        shape.kind === 'record' ? shape.fields.filter(({ name }) => !value.fields.some(([has]) => has === name)) : [];
      const added = random.chance(0.6) && random.pick(absent);
      if (added) return { ...value, fields: [...value.fields, [added.name, sampler.value(added, 1)]] };
      return { ...value, fields: value.fields.toSpliced(random.below(value.fields.length), 1) };
    }
    case 'made': {
      const { callee, args } = value.call;
      return { ...value, call: { callee, args: [...args, ...sampler.call(callee).args.slice(args.length)] } };
    }
    default:
      return undefined;
  }
}

/** Whole words and single marks. Text that is cut only between them still reads as text. */
export const tokensOf = (text: string): string[] => text.match(/\p{L}+|\d+|[^]/gu) ?? [];

function editedText(text: string, name: string, sampler: Sampler): string {
  const { random } = sampler;
  const piece = random.chance(0.8) ? (sampler.fragment() ?? (random.pick(MARKS) as string)) : sampler.string(name);
  const tokens = tokensOf(text);
  const at = random.below(tokens.length + 1);
  const [before, after] = [tokens.slice(0, at).join(''), tokens.slice(at).join('')];
  const lines = text.split('\n');
  if (lines.length > 1 && random.chance(0.4)) {
    const line = random.below(lines.length);
    const indent = /^ */.exec(lines[line] as string)?.[0];
    const added = random.pick([lines[line], indent + piece, `${indent}    ${sampler.string(name)}`]) as string;
    return lines.toSpliced(line + 1, 0, added).join('\n');
  }
  return random.pick([
    text + piece,
    text + piece,
    piece + text,
    piece + text,
    text + piece + sampler.string(name),
    before + piece + after,
    before + piece + tokens.slice(at + 1).join(''),
    before,
    after,
    text.toUpperCase(),
  ]) as string;
}
