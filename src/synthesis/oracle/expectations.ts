import { counterpartIn, type Outcome } from '../model/cases.ts';
import { keyOf, leavesOf, type Value } from '../model/values.ts';

const EXACT_DIGITS = 9;
const KEPT_DIGITS = 7;
const NOISE = 1e-12;

/** The decimal places to which a number is compared, where its last digits are rounding's. Undefined means exactly. */
export function placesOf(text: string): number | undefined {
  const value = Number(text);
  if (!Number.isFinite(value) || (Number.isInteger(value) && text !== '-0')) return undefined;
  if (Math.abs(value) < NOISE) return KEPT_DIGITS;
  if (Number(value.toPrecision(EXACT_DIGITS)) === value) return undefined;
  return Math.max(2, KEPT_DIGITS - 1 - Math.floor(Math.log10(Math.abs(value))));
}

/** The number as a test writes it. One digit more than is compared keeps it clear of the tolerance's edge. */
export function roundedText(text: string): string {
  const places = placesOf(text);
  return places === undefined ? text : String(Number(Number(text).toFixed(places + 1)) + 0);
}

/** Whether assertions written from `expected` would pass on `actual`. */
export function agrees(expected: Value, actual: Value | undefined): boolean {
  if (expected.kind === 'opaque') return true;
  if (expected.kind === 'number' && actual?.kind === 'number') return numbersAgree(expected.text, actual.text);
  if (expected.kind === 'list' && actual?.kind === 'list') return listsAgree(expected, actual);
  if (expected.kind === 'record' && actual?.kind === 'record') return recordsAgree(expected, actual);
  return keyOf(expected) === keyOf(actual);
}

function numbersAgree(expected: string, actual: string): boolean {
  const places = placesOf(expected);
  const gap = Math.abs(Number(expected) - Number(actual));
  return expected === actual || gap <= (places === undefined ? 0 : 10 ** -places);
}

function listsAgree(expected: Value & { kind: 'list' }, actual: Value & { kind: 'list' }): boolean {
  return (
    (expected.length ?? expected.items.length) === (actual.length ?? actual.items.length) &&
    expected.items.every((item, at) => agrees(item, actual.items[at]))
  );
}

function recordsAgree(expected: Value & { kind: 'record' }, actual: Value & { kind: 'record' }): boolean {
  const fields = new Map(actual.fields);
  // Plain data is partial only where it has keys that were not read, such as `__proto__`.
  const hasOthers = fields.size !== expected.fields.length || (actual.partial && actual.of !== 'instance');
  return !(isWhole(expected) && hasOthers) && expected.fields.every(([name, field]) => agrees(field, fields.get(name)));
}

/** Whether one literal says all of it, so that a single deep comparison does. */
export function isWhole(value: Value): boolean {
  if (value.kind === 'number') return placesOf(value.text) === undefined;
  if (value.kind === 'list') return value.length === undefined && value.items.every(isWhole);
  if (value.kind === 'record') return !value.partial && value.fields.every(([, field]) => isWhole(field));
  return value.kind !== 'opaque';
}

/** The parts of an outcome that assertions would hold. */
export function checkedLeaves({ observed }: Outcome): Value[] {
  return observed.flatMap(({ value }) => leavesOf(value)).filter((leaf) => !isUnknown(leaf));
}

export const isUnknown = (leaf: Value): boolean =>
  leaf.kind === 'opaque' || (leaf.kind === 'record' && leaf.partial === true);

/** Whether a test written from `expected` would pass where the code behaves as in `actual`. */
export function passes(expected: Outcome, actual: Outcome): boolean {
  if (expected.ending !== actual.ending || expected.steps.length !== actual.steps.length) return false;
  const { thrown } = expected;
  if (thrown) return thrown.message === actual.thrown?.message && ['', actual.thrown.name].includes(thrown.name);
  return expected.observed.every((seen) => agrees(seen.value, counterpartIn(actual, seen)));
}
