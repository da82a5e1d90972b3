// Two versions often part on one character or one constant, which chance may never put in the right place.
import type { Case } from '../model/cases.ts';
import type { Subject } from '../model/subject.ts';
import { type Value, numberValue, stringValue } from '../model/values.ts';
import { plainSampleOf } from './patterns.ts';
import { spotsOf } from './spots.ts';

const CHARACTERS = [...' !"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~\né', 'A', '0'];
const NUMBERS = [0, 1, -1, 2, 0.5];
const MAX_CONSTANTS = 24;
const NEAR_LINES = 2;

/** The case with each of the `constants`, and each mark, in each place that can take it. */
export function sweep(tried: Case, subject: Subject, constants: Value[]): Case[] {
  const some = constants.slice(0, MAX_CONSTANTS);
  const words = some.flatMap((value) => (value.kind === 'string' ? value.value : []));
  const numbers = some.flatMap((value) =>
    value.kind === 'number' ? [0, 1, -1].map((step) => Number(value.text) + step) : [],
  );
  return spotsOf(tried, subject).flatMap(({ value, put }) => {
    if (value.kind === 'number') return [...numbers, ...NUMBERS].map((each) => put(numberValue(each)));
    if (value.kind !== 'string') return [];
    const texts = [
      '',
      ...words,
      ...[...words, ...CHARACTERS].flatMap((piece) => [value.value + piece, piece + value.value]),
    ];
    return texts.map((text) => put(stringValue(text)));
  });
}

/** What the code looks for on a line and on the next few, which it often guards. */
export function valuesNear(line: number, { constants, patterns }: Subject): Value[] {
  const isNear = (each: { line: number }): boolean => line <= each.line && each.line <= line + NEAR_LINES;
  const samples = patterns.filter(isNear).flatMap(({ source }) => plainSampleOf(source) ?? []);
  return [...constants.filter(isNear).map(({ value }) => value), ...samples.map(stringValue)];
}
