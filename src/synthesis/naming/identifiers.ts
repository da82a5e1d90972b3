// An identifier says in words what a title would say with literals.
import type { Subject } from '../model/subject.ts';
import { isAbsent, type Value } from '../model/values.ts';

const MAX_SPELLED = 22;
const MAX_LISTED = 16;
const MAX_COMPLAINT = 5;
const LOOSE_END = /( (a|an|the|to|of|in|on|or|and|be|is|not|no|for|got|with|must|one|can|only|while|at))+$/;
const SIGNS: Record<string, string> = { '<': 'below ', '>': 'above ', '+': 'plus ', '-': 'minus ', '%': ' percent' };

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

/** A value that survives being written with letters and digits alone. */
export function spelled(value: Value, subject: Subject): string | undefined {
  if (value.kind === 'number') {
    if (/^(-?Infinity|NaN)$/.test(value.text)) return value.text.toLowerCase().replace('-', 'minus ');
    return /^-?[\d.]{1,7}$/.test(value.text) ? String(Number(value.text)) : undefined;
  }
  if (value.kind === 'string') {
    const text = value.value.replace(/^[<>+-](?=\d|inf)|(?<=\d)%$/gi, (sign) => SIGNS[sign] ?? sign);
    const isPlain = /^[a-z\d]([\w ,./-]*[a-z\d])?$/i.test(text) && text.length <= MAX_SPELLED;
    return isPlain && wordsIn(text).length <= 4 ? wordsIn(text).join(' ') : undefined;
  }
  // A keyword, a constant or a member of an enum.
  const isNamed = isAbsent(value) || /^(boolean|code|made)$/.test(value.kind);
  return isNamed ? /^(?:\w+\.)*(\w+)$/.exec(subject.show(value))?.[1] : undefined;
}

/** The first words of a text or the items of a short list, if a reader would know them again. */
export function gistOf(value: Value, subject: Subject): string | undefined {
  if (value.kind === 'list' && value.length === undefined) {
    const items = value.items.map((item) => spelled(item, subject));
    const text = items.join(items.length === 2 ? ' and ' : ' ');
    return text && items.every(Boolean) && text.length <= (items.length > 1 ? MAX_LISTED : MAX_SPELLED)
      ? text
      : undefined;
  }
  const words = value.kind === 'string' ? wordsIn(value.value.replace(/<\/?[a-z]\w*( [^<>]*=[^<>]*)?>/g, ' ')) : [];
  const count = words.findLastIndex((_, at) => at < 3 && words.slice(0, at + 1).join(' ').length <= MAX_SPELLED) + 1;
  const gist = words.slice(0, count).join(' ').replace(LOOSE_END, '');
  return /[a-z]{3}/.test(gist) ? gist : undefined;
}

/** The first words of an error's message, or of an aside in it: `wrong number of parts`. */
export function complaintIn(message: string): string | undefined {
  const clause = /^[^:]*?\(([a-z]+ [a-z][^)]*)\)/i.exec(message)?.[1] ?? message;
  const words = /^[a-z_][\w ]*(?:'[\w.]+')?/i.exec(clause.replace(/^["']/, ''))?.[0].split(' ') ?? [];
  const complaint = words.slice(0, MAX_COMPLAINT).join(' ').trim().toLowerCase().replace(LOOSE_END, '');
  return complaint.includes(' ') ? complaint : undefined;
}

/** Undefined where it hangs on a mark, which has no word. */
export const spokenCondition = (phrase: string): string | undefined =>
  /^([\w .-]|'[a-z\d]([\w ,./-]*[a-z\d])?')*$/i.test(phrase)
    ? phrase.replace(/^the length of (\S+)/, '$1 length')
    : undefined;
