// Where a function gives back its input with one part changed, that change is what its test is about.
import { counted } from '../../system/wording.ts';
import { tokensOf } from '../inputs/vary.ts';
import type { Subject } from '../model/subject.ts';
import { keyOf, partsOf, stringValue, type Value } from '../model/values.ts';
import { literalOf } from './describe.ts';

/** `strips the leading '/'`, and the word that joins it to the input: `from`. */
export interface EditWords {
  verb: string;
  link: string;
}

const MIN_KEPT = 3;
const REMOVALS = { start: 'strips the leading', middle: 'removes', end: 'strips the trailing' };
const ADDITIONS = { start: 'prepends', middle: 'inserts', end: 'appends' };

export function editBetween(input: Value, result: Value, subject: Subject): EditWords | undefined {
  if (input.kind === 'string' && result.kind === 'string') return textEdit(input.value, result.value, subject);
  const [before = [], after = []] = [input, result].map((value) => partsOf(value).map(keyOf));
  const isReversed = input.kind === 'list' && before.length > 2 && keyOf(before.toReversed()) === keyOf(after);
  if (isReversed) return { verb: 'reverses the order', link: 'of' };
  const isWhole = [input, result].every((value) => value.kind === 'list' && value.length === undefined);
  const isSubset =
    isWhole && after.length > 0 && after.length < before.length && after.every((item) => before.includes(item));
  return isSubset && !literalOf(result, subject)
    ? { verb: `keeps ${counted(after.length, 'item')}`, link: 'out of' }
    : undefined;
}

function textEdit(input: string, result: string, subject: Subject): EditWords | undefined {
  const [before, after] = [tokensOf(input), tokensOf(result)];
  // With one at the end of the other, a shared start is chance: '/a' in '/b/a'.
  const head = input.endsWith(result) || result.endsWith(input) ? 0 : sharedStart(before, after);
  const tail = sharedStart(before.slice(head).reverse(), after.slice(head).reverse());
  const [removed = '', added = ''] = [before, after].map((tokens) => tokens.slice(head, tokens.length - tail).join(''));
  const [old, fresh] = [removed, added].map((text) => literalOf(stringValue(text), subject));
  if (
    (removed && !old) ||
    (added && !fresh) ||
    old === fresh ||
    input.length - removed.length < Math.max(MIN_KEPT, removed.length / 2)
  )
    return undefined;
  if (removed && added) {
    return head > 0 && !/\W/.test(removed) ? { verb: `replaces ${old} with ${fresh}`, link: 'in' } : undefined;
  }
  const place = placeOf(head, tail);
  if (removed) return { verb: `${REMOVALS[place]} ${old}`, link: 'from' };
  return { verb: `${ADDITIONS[place]} ${fresh}`, link: place === 'middle' ? 'into' : 'to' };
}

function placeOf(head: number, tail: number): 'start' | 'middle' | 'end' {
  if (head === 0) return 'start';
  return tail === 0 ? 'end' : 'middle';
}

function sharedStart(one: string[], other: string[]): number {
  const differs = one.findIndex((token, at) => token !== other[at]);
  return differs < 0 ? one.length : differs;
}
