// A Python test's name is an identifier, so it says in words what a title would say with literals.
import { isAbsent, keyOf, partsOf, type Value } from '../../../model/values.ts';
import { isView, unqualified } from '../writing/source.ts';

const MAX_SPELLED = 22;
const LOOSE_END = /( (a|an|the|to|of|in|on|or|and|be|is|not|no|for|got|with|must|one|can|only|while|at))+$/;
const SIGNS: Record<string, string> = { '<': 'below ', '>': 'above ', '+': 'plus ', '-': 'minus ', '%': ' percent' };
const COUNTS = 'no one two three four five six seven eight nine'.split(' ');
const NUMBER_WORDS: Record<string, string> = { Infinity: 'infinity', '-Infinity': 'minus infinity', NaN: 'nan' };
/** What sets a text apart, the most striking first. */
const TRAITS: [RegExp, string][] = [
  [/^$/, 'an empty string'],
  [/^\s+$/, 'blank text'],
  [/^\w+:\/\/\S+$/, 'a url'],
  [/^\S+@\w+\.\w+$/, 'an address'],
  [/\n./, 'several lines'],
  [/\n$/, 'a trailing newline'],
  [/\P{ASCII}/u, 'non ascii text'],
  [/^<\w+>/, 'markup'],
  [/\\/, 'a backslash'],
  [/%/, 'a percent sign'],
  [/^ | $/, 'padded text'],
];

export function snakeCase(text: string): string {
  return text
    .replace(/([a-z\d])([A-Z])|([A-Z])(?=[A-Z][a-z])/g, '$1$3_$2')
    .replace(/(^|\s)-(?=\d)/g, ' minus ')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .replace(/^_|_$/g, '');
}

/** In lower case, with `fooBar` as two words but `KiB` as one. */
const wordsIn = (text: string): string[] =>
  text
    .replace(/(?<=[a-z]{2})(?=[A-Z][a-z])/g, ' ')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];

/** A value that survives being written with letters, digits and underscores alone. */
export function spelled(value: Value): string | undefined {
  if (value.kind === 'number') return /^-?[\d.]{1,7}$/.test(value.text) ? String(Number(value.text)) : undefined;
  if (value.kind === 'boolean') return String(value.value);
  if (value.kind !== 'string') return isAbsent(value) ? 'none' : undefined;
  return spelledText(value.value.replace(/^[<>+-](?=\d|inf)|(?<=\d)%$/gi, (sign) => SIGNS[sign] ?? sign));
}

function spelledText(text: string): string | undefined {
  const words = wordsIn(text);
  const isPlain = /^[a-z\d]([\w ,./-]*[a-z\d])?$/i.test(text) && text.length <= MAX_SPELLED;
  return isPlain && words.length <= 4 ? words.join(' ') : undefined;
}

/** The first words of a text, if it has any that a reader would know again. */
export function gistOf(text: string): string | undefined {
  const words = wordsIn(text);
  const count = words.findLastIndex((_, at) => at < 3 && words.slice(0, at + 1).join(' ').length <= MAX_SPELLED) + 1;
  const gist = withoutLooseEnd(words.slice(0, count).join(' '));
  return /[a-z]{3}/.test(gist) ? gist : undefined;
}

export const withoutLooseEnd = (words: string): string => words.replace(LOOSE_END, '');

const withArticle = (noun: string): string => `${/^[aeio]/i.test(noun) ? 'an' : 'a'} ${noun}`;

export const itemCount = (count: number): string => `${COUNTS[count] ?? count} item${count === 1 ? '' : 's'}`;

/** What an object shows as a whole, such as its items or its text. */
export function viewIn(value: Value): Value | undefined {
  const [name = '', field] = (value.kind === 'record' && value.of && value.fields[0]) || [];
  return isView(name) ? field : undefined;
}

export const described = (value: Value): string => spelled(value) ?? sortOf(value);

function sortOf(value: Value): string {
  switch (value.kind) {
    case 'number':
      return NUMBER_WORDS[value.text] ?? sizeOf(Number(value.text));
    case 'string':
      return describedText(value.value);
    case 'list':
      return describedList(value);
    case 'record':
      return value.of ? withArticle(value.of) : describedKeys(value.fields.map(([name]) => name));
    case 'code':
      return describedCode(unqualified(value.text), value.of);
    case 'made':
      return withArticle(value.type);
    default:
      return 'a callback';
  }
}

function sizeOf(number: number): string {
  if (Math.abs(number) >= 1e6) return 'a large number';
  return Math.abs(number) < 1e-3 ? 'a tiny number' : 'a fraction';
}

const describedText = (text: string): string =>
  TRAITS.find(([pattern]) => pattern.test(text))?.[1] ?? gistOf(text) ?? (/\d/.test(text) ? 'digits' : 'punctuation');

function describedList({ items, of = 'list', length = items.length }: Value & { kind: 'list' }): string {
  if (length === 0) return `an empty ${of === 'iterator' ? 'view' : of}`;
  const distinct = new Set(items.map(keyOf)).size;
  if (distinct < items.length) return of === 'set' ? itemCount(distinct) : 'repeated items';
  const arePairs = items.every((item) => item.kind === 'list' && partsOf(item).length === 2);
  return itemCount(length).replace('item', arePairs ? 'pair' : 'item');
}

function describedKeys(keys: string[]): string {
  if (keys.length === 0) return 'an empty dict';
  const listed = keys.join(' and ');
  return /^[\w ]+$/.test(listed) && listed.length <= MAX_SPELLED ? `a dict of ${listed}` : 'a dict';
}

function describedCode(source: string, sort: string): string {
  if (sort === 'singleton') return source.replace(/.*\./, '');
  if (/^\w+$/.test(source)) return source;
  if (source === 'b""' || source === "b''") return 'empty bytes';
  const [, unit, amount] = /^timedelta\((\w+)=(-?\d+)\)$/.exec(source) ?? [];
  return unit ? `${amount} ${unit}` : sort === 'bytes' ? sort : withArticle(sort);
}
