// How hard a value is to read, and how unlikely it is that a person would have written it.
import { sum, sumBy } from '../../system/collections.ts';
import type { SeedPool } from '../inputs/seed-pool.ts';
import type { Spot } from '../inputs/spots.ts';
import {
  containerByName,
  isCount,
  kindByName,
  usualNumbers,
  usualStrings,
  WORDS,
  wordsOf,
} from '../inputs/vocabulary.ts';
import type { Outcome } from '../model/cases.ts';
import { isWhole } from '../oracle/expectations.ts';
import { alternativesOf, fitsSlot, isLeftOut, requiredCount, type Slot } from '../model/shapes.ts';
import type { Subject } from '../model/subject.ts';
import { type Call, type Value, isAbsent, keyOf, leavesOf, partsOf } from '../model/values.ts';

/** By length. One item shows little of what code does with a list, so a few read better than one. */
const SHORT_LIST_COSTS = [5, 4.2, 2.4];

const OTHER_COSTS: Partial<Record<Value['kind'], number>> = { null: 2.5, undefined: 2.5 };
const IMPLAUSIBLE = 8;
const HANDY_LENGTH = 12;

const isExtreme = (value: Value): boolean => value.kind === 'number' && !(Math.abs(Number(value.text)) < 1e6);

/** A result that is empty says less about the code than one that is not. */
export function isBlank(leaf: Value): boolean {
  if (leaf.kind === 'string') return !leaf.value.trim();
  if (leaf.kind === 'boolean') return !leaf.value;
  return leaf.kind === 'number' ? Number(leaf.text) === 0 : leaf.kind !== 'code';
}

/** Of two ways to the same code the shorter shows better what is meant, and so does a result that is something new. */
export function costOfOutcome(outcome: Outcome, { args: [input] }: Call): number {
  const values = outcome.observed.map(({ value }) => value);
  const isEcho = input !== undefined && input.kind !== 'number' && keyOf(values) === keyOf([input]);
  const isNothing = values.length > 0 && values.flatMap(leavesOf).every(isAbsent);
  return Math.min(outcome.lines.length, 60) * 0.1 + sumBy(values, costOfResult) + (isEcho || isNothing ? 3 : 0);
}

/** What no single literal states takes an assertion for each part. */
function costOfResult(value: Value): number {
  const each = isWhole(value) ? 0.15 : 0.7;
  return leavesOf(value).reduce((sum, leaf) => sum + each + (isBlank(leaf) ? 1 : 0) + (isExtreme(leaf) ? 3 : 0), 0);
}

export function costOfCalls(calls: Call[], subject: Subject): number {
  const signatures = calls.map(({ callee }) => subject.signatureOf(callee));
  const isBare =
    calls.every(({ args }) => args.length === 0) && signatures.some(({ parameters }) => parameters.length > 0);
  const each = signatures.map(
    ({ parameters, inherited }, at) => (inherited ? 6 : 4) + costOfArguments(calls[at] as Call, parameters),
  );
  return sum(each) + (isBare ? 4 : 0);
}

/** Arguments that are missing, and a range that ends before it starts. */
function costOfArguments({ args }: Call, parameters: Slot[]): number {
  const numberFor = (names: RegExp): number => {
    const arg = args[parameters.findIndex(({ name }) => names.test(name))];
    return arg?.kind === 'number' ? Number(arg.text) : NaN;
  };
  const isBackwards =
    numberFor(/^(lo|low|lower|min|start|from|left)([A-Z_]|$)/) >
    numberFor(/^(hi|high|upper|max|end|to|right)([A-Z_]|$)/);
  return Math.max(0, requiredCount(parameters) - args.length) * 5 + (isBackwards ? 8 : 0);
}

/** Equal inputs hide which of them ended up where. */
export function costOfRepeats(spots: Spot[]): number {
  const repeats = (kind: Value['kind']): number => {
    const keys = spots.flatMap(({ value }) => (value.kind === kind ? [keyOf(value)] : []));
    return keys.length - new Set(keys).size;
  };
  return repeats('number') * 0.4 + repeats('string') * 0.8;
}

export function costOfInput(spot: Spot, seedPool: SeedPool): number {
  const { value, slot } = spot;
  if (isLeftOut(value, slot)) return 0;
  return costOfMisfit(spot) + (isSurprise(spot, seedPool) ? 4 : 0) + plainCost(spot, seedPool);
}

/** Of all wrong values, a missing one is the likeliest. */
function costOfMisfit({ value, slot }: Spot): number {
  const lacksFields = value.kind === 'record' && slot.shape.kind === 'record';
  if (lacksFields || partsOf(value).length > 0 || fitsSlot(value, slot)) return 0;
  return isAbsent(value) ? 1 : 3;
}

/** Where any kind of value will do, the name or the project's own calls may still say which is meant. */
function isSurprise({ value, slot: { name, shape } }: Spot, seedPool: SeedPool): boolean {
  if (!alternativesOf(shape).some(({ kind }) => kind === 'any')) return false;
  const passed = seedPool.passed.get(name);
  if (passed) return !passed.some(({ kind }) => kind === value.kind);
  return (containerByName(name) ?? kindByName(name) ?? value.kind) !== value.kind;
}

function plainCost(spot: Spot, seedPool: SeedPool): number {
  const { value, slot } = spot;
  switch (value.kind) {
    case 'number':
      return costOfNumber(value, slot.name, seedPool);
    case 'string':
      return costOfFamiliar(value.value, spot, seedPool) ?? costOfUnfamiliar(value.value, slot.name, seedPool);
    case 'code':
      return costOfCode(value.text);
    case 'list':
      return costOfList(value.items, spot);
    case 'recorder':
      return costOfRecorder(value);
    default:
      return value.kind === 'made' && slot.shape.kind === 'any' ? IMPLAUSIBLE : (OTHER_COSTS[value.kind] ?? 1.5);
  }
}

/** A callback that ignores its arguments hides what it was given. */
const costOfCode = (text: string): number => (/^(async )?\(\)/.test(text) ? 1.8 : 1) + text.length * 0.03;

const costOfRecorder = ({ all }: Value & { kind: 'recorder' }): number => (all ? 2 : 1.5);

function costOfList(items: Value[], { slot, callee }: Spot): number {
  const numbers = items.map((item) => (item.kind === 'number' ? Number(item.text) : NaN));
  const isUnsorted = numbers.some((number, at) => number < (numbers[at - 1] ?? -Infinity));
  if (isUnsorted && /\bsorted\b|\bbinary search\b/.test(wordsOf(`${callee.path.at(-1)} ${slot.name}`)))
    return IMPLAUSIBLE * 2;
  return SHORT_LIST_COSTS[items.length] ?? 1;
}

function costOfNumber(value: Value & { kind: 'number' }, name: string, seedPool: SeedPool): number {
  const rank = usualNumbers(name).indexOf(Number(value.text));
  if (rank >= 0) return 1 + rank * 0.05;
  if (isExtreme(value) || value.text === '-0') return seedPool.isConstant(value) ? 4 : IMPLAUSIBLE;
  if (value.text.includes('.') && isCount(name)) return IMPLAUSIBLE;
  const digits = value.text.replace(/0+$/, '').length;
  return digits < 6 && seedPool.isPassedAs(name, value) ? 1.3 : 1.5 + digits * 0.4;
}

/** Undefined for text that neither the project nor the vocabulary has. */
function costOfFamiliar(text: string, spot: Spot, seedPool: SeedPool): number | undefined {
  const { value, slot } = spot;
  const awkwardness = Math.abs(text.length - HANDY_LENGTH) * 0.02;
  const isWordy = /\w\w/.test(text);
  if (seedPool.isPassedAt(spot)) return 0.8 + awkwardness;
  if (isWordy && seedPool.isPassedAs(slot.name, value)) return 1.3 + awkwardness;
  // Where the project shows what it passes, a stock word is a poor second.
  const stock = !kindByName(slot.name) && seedPool.passed.has(slot.name) ? 2.3 : 1.5;
  const rank = usualStrings(slot.name).indexOf(text);
  if (rank >= 0) return stock + rank * 0.1;
  return WORDS.includes(text) || (isWordy && seedPool.isConstant(value)) ? stock + 0.5 : undefined;
}

function costOfUnfamiliar(text: string, name: string, seedPool: SeedPool): number {
  const isUnlike = kindByName(name) && text && !usualStrings(name).some((known) => text.includes(known));
  return costOfText(text, seedPool) + (isUnlike ? 2 : 0);
}

function costOfText(text: string, seedPool: SeedPool): number {
  const words = text.match(/\p{L}+/gu) ?? [];
  const strange = words.filter((word) => !seedPool.words.has(word.toLowerCase())).length;
  const stutters =
    text
      .replace('://', ':')
      .match(/[^\p{L}\d\s]{2,}/gu)
      ?.join('').length ?? 0;
  const unseen = text.replace(/[ -~\p{L}]/gu, '').length;
  const isWordless = text !== '' && !/\p{L}{3}|\d/u.test(text);
  return 2.4 + text.length * 0.06 + strange * 2.5 + stutters * 0.8 + unseen + (isWordless ? 2 : 0);
}
