// A stale selector may be swapped for another, as long as the new one does not search for the answer.
import { FINDS, NARROWS } from '../../languages/edits/idioms.ts';
import { stringContent } from '../../languages/edits/spelling.ts';
import { type Term, bare, findTerms, namesWrittenIn, pathOf } from '../../languages/edits/term.ts';
import type { TestEdit } from './edit.ts';

export function isLocatorCall(call: Term): boolean {
  const words = pathOf(call).split('.');
  return words.some((word) => FINDS.test(word)) && readFrom(call) === '';
}

/** What is read from the element, such as `textContent`. Undefined unless the term is a locator. */
function readFrom(term: Term): string | undefined {
  const words = bare(term).kind === 'name' ? [] : pathOf(term).split('.');
  const at = words.findLastIndex((word) => FINDS.test(word));
  return at === -1
    ? undefined
    : words
        .slice(at + 1)
        .filter((word) => !NARROWS.test(word))
        .join('.');
}

export function isLocatorSwap(edit: TestEdit, was: Term | undefined, now: Term | undefined, expected: Term[]): boolean {
  if (!was || !now || readFrom(was) === undefined || readFrom(was) !== readFrom(now)) return false;
  return mayLocateBy(edit, now, expected);
}

export function mayLocateBy({ repair }: TestEdit, selector: Term, expected: Term[]): boolean {
  if (repair?.category !== 'stale-selector') return false;
  const answers = [...expected.flatMap(valuesIn), ...(repair.expected ? [plain(repair.expected)] : [])].filter(Boolean);
  const names = new Set(expected.map((term) => bare(term).text));
  const quotes = (value: string, answer: string): boolean =>
    value === answer || (answer.length > 2 && value.includes(answer) && /text|^\W/.test(value));
  if (namesWrittenIn(selector).some((name) => names.has(name))) return false;
  return !valuesIn(selector).some((value) => answers.some((answer) => quotes(value, answer)));
}

function valuesIn(term: Term): string[] {
  return findTerms(term, ({ kind }) => kind === 'literal').map((literal) =>
    plain(stringContent(literal) ?? literal.text),
  );
}

/** Without the quotes of a printed string, or the marks of a pattern. */
function plain(text: string): string {
  return text.replace(/^["']|["']$|^\/\^?|\$?\/[a-z]*$|\\/g, '').toLowerCase();
}
