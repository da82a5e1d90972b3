// A value in a few words: as it is written where that is short, and otherwise by what stands out in it.
import { counted } from '../../system/wording.ts';
import { wordsOf } from '../inputs/vocabulary.ts';
import { isWhole, placesOf } from '../oracle/expectations.ts';
import type { Subject } from '../model/subject.ts';
import { type Field, keyOf, partsOf, type Value } from '../model/values.ts';
import { gistOf, spelled } from './identifiers.ts';

const MAX_LITERAL = 38;
const MAX_FIELDS = 44;

const TEXT_SORTS: [RegExp, string][] = [
  [/^$/, 'an empty string'],
  [/^\s+$/, 'blank text'],
  [/^[a-z]+:\/\/\S*\?\S*#/, 'a URL with a query and a fragment'],
  [/^[a-z]+:\/\/\S*\?/, 'a URL with a query'],
  [/^[a-z]+:\/\/\S*#/, 'a URL with a fragment'],
  [/^[a-z]+:\/\/\S*$/, 'a URL'],
  [/\n./, 'several lines'],
  [/\n/, 'text with a line break'],
  [/\\/, 'text with a backslash'],
  [/^<\w+ [\w-]+=/, 'markup'],
  [/['"]/, 'text with a quote'],
  [/\p{C}/u, 'text with a control character'],
  [/^\.{0,2}\/\S*$/, 'a path'],
  [/^\S+@\w+\.\w+$/, 'an address'],
  [/\P{ASCII}/u, 'non-ASCII text'],
  [/^<\w+>/, 'markup'],
  [/^ | $/, 'padded text'],
  [/^[^a-z\d]+$/i, 'punctuation'],
];

export const withArticle = (noun: string): string =>
  `${/^[aeio]|^u(?![rsu]|ni[oqtv])/i.test(noun) ? 'an' : 'a'} ${noun}`;

export function listed(items: string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : (items[0] ?? '');
}

export const isFailing = (value: Value): boolean =>
  value.kind === 'code' && value.of === 'function' && /throw|reject|raise/.test(value.text);

/** Undefined where it is long, or would need escapes in a title, or marks in an identifier. */
export function literalOf(value: Value, subject: Subject): string | undefined {
  if (value.kind === 'number' && placesOf(value.text) !== undefined) {
    const rounded = Number(Number(Number(value.text).toFixed(9)).toPrecision(4)) + 0;
    if (subject.naming.identifier && String(rounded).includes('e')) return undefined;
    return value.text === '-0' ? '0' : `about ${rounded}`;
  }
  if (value.kind === 'path') return undefined;
  if (subject.naming.identifier) return spelled(value, subject);
  const text = isWhole(value) && !isFailing(value) ? subject.show(value) : '';
  return text && text.length <= MAX_LITERAL && !/\\|'.*"|".*'/.test(text) ? text : undefined;
}

/** `name` is that of the parameter or field that holds it. */
export function describe(value: Value, subject: Subject, name = ''): string {
  const isEmpty = value.kind === 'string' ? value.value === '' : value.kind === 'list' && value.items.length === 0;
  const sort = sortOf(value, subject, name);
  const gist = subject.naming.identifier && sort === 'text' ? gistOf(value, subject) : undefined;
  return (isEmpty ? undefined : literalOf(value, subject)) ?? gist ?? sort;
}

/** A result is best known by what it holds, where an input is by its sort. */
export const contentOf = (value: Value, subject: Subject): string =>
  (subject.naming.identifier && (spelled(value, subject) ?? gistOf(value, subject))) ?? describe(value, subject);

/** What sort of value it is, without spelling it out. */
export function sortOf(value: Value, subject: Subject, name = ''): string {
  switch (value.kind) {
    case 'string':
      return TEXT_SORTS.find(([pattern]) => pattern.test(value.value))?.[1] ?? 'text';
    case 'list':
      return sortOfList(value, name);
    case 'record': {
      const noun = classOf(value) ?? subject.naming.record;
      if (value.fields.length === 0 && !value.partial) return `an empty ${noun}`;
      const fields = subject.naming.viewOf?.(value) ? '' : fieldsOf(value.fields, subject);
      return withArticle(fields ? `${noun} with ${fields}` : noun);
    }
    case 'number':
      return literalOf(value, subject) ?? (Math.abs(Number(value.text)) >= 1e6 ? 'a large number' : 'a fraction');
    case 'path':
      return value.name.includes('.') ? 'a file' : 'a folder';
    case 'made':
      return withArticle(value.type);
    case 'code':
      return sortOfCode(value);
    default:
      return literalOf(value, subject) ?? 'a value';
  }
}

export const classOf = ({ of = '' }: Value & { kind: 'record' }): string | undefined =>
  /^(instance|dictionary|)$/.test(of) ? undefined : of;

function sortOfCode(value: Value & { kind: 'code' }): string {
  if (value.of !== 'function') return value.of === 'bytes' ? value.of : withArticle(value.of);
  return isFailing(value) ? 'a failing callback' : 'a callback';
}

function sortOfList({ items, length = items.length }: Value & { kind: 'list' }, name: string): string {
  const arePairs = items.length > 0 && items.every((item) => item.kind === 'list' && item.items.length === 2);
  const noun = nounOf(name) ?? (arePairs ? 'pair' : 'item');
  if (length === 0) return noun === 'item' ? 'an empty list' : `no ${noun}s`;
  if (length === 1) return `a single ${noun}`;
  const rows = items.filter(({ kind }) => kind === 'list');
  if (new Set(rows.map((row) => partsOf(row).length)).size > 1) return `${noun}s of different lengths`;
  const isRepeated = items.length === length && new Set(items.map(keyOf)).size === 1 && isWhole(items[0] as Value);
  return counted(length, isRepeated ? `equal ${noun}` : noun);
}

/** As many of the first fields as fit, with their values, or else their names. `link` stands between the two. */
export function fieldsOf(all: Field[], subject: Subject, link = ' '): string {
  const fields = all.filter(
    ([name, field]) => field.kind !== 'opaque' && (!subject.naming.identifier || /^\w+$/.test(name)),
  );
  const said = fields.flatMap(([name, field]) => {
    const literal = literalOf(field, subject);
    return literal ? [name + link + literal] : [];
  });
  const count = said.findLastIndex((_, at) => listed(said.slice(0, at + 1)).length <= MAX_FIELDS) + 1;
  if (count > 0) return listed(said.slice(0, count));
  const isCounted = ([name, field]: Field): boolean =>
    link === ' ' && field.kind === 'list' && nounOf(name) !== undefined;
  return listed(fields.slice(0, 3).map((one) => (isCounted(one) ? sortOf(one[1], subject, one[0]) : one[0])));
}

/** `row` for `rows`. Undefined where the name is no plural, or no regular one. */
export const nounOf = (name: string): string | undefined => /(\w+[^sieu]|\w+[^hsxi]e)s$/.exec(wordsOf(name))?.[1];
