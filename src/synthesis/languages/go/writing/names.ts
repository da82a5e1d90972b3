// The names of test functions and of their subtests.
import { capitalized, freeName } from '../source.ts';
import type { Row } from './rows.ts';

const MAX_NAME = 60;
const LOOSE_END = /^(a|an|the|for|with|when|and|is|of|to|on|after|not)$/;

/** A subtest's name reads best without escapes. */
export function titleOf({ test, plan }: Row): string {
  const hasRequest = plan.calls.some(({ request, args }) => request ?? args.some(({ kind }) => kind === 'request'));
  return test.name
    .replace(/["`]/g, "'")
    .replace(/^panics with panic/, 'panics')
    .replace(/^fails with an error/, 'fails')
    .replace(/ on \w+(\{\}|\((nil)?\))$/, '')
    .replace(/(with no arguments|when new)$/, (words) => (hasRequest ? 'for a bare request' : words));
}

/** `TestTotal` if it is the function's only one, and otherwise with what sets it apart. */
export function functionNameOf(rows: Row[], isOnly: boolean, isTaken: (name: string) => boolean): string {
  const [first] = rows as [Row];
  // A type such as `handler` says nothing that its method does not.
  const subject = first.test.group.replace(/\[.*\]/, '').replace(/^(handler|server|service|app)\./, '');
  const stem = `Test${(subject.match(/[\p{L}\d]+/gu) ?? []).map(capitalized).join('')}`;
  const sort = first.failure?.kind === 'panic' ? 'Panics' : rows.every((row) => row.failure) ? 'Errors' : '';
  const title = titleOf(first);
  const [outcome = '', condition] = [title.split(/ (?:for|on|when|after) /)[0], /\bwhen .*/.exec(title)?.[0]];
  const told = [condition ?? outcome, title].map((words) => withWords(stem, words));
  const options = rows.length > 1 ? [stem + sort, `${stem}Cases`] : [...(isOnly ? [stem + sort] : []), ...told];
  return options.find((name) => !isTaken(name)) ?? freeName(options.at(-1) as string, isTaken);
}

/** As many of the words as fit. */
function withWords(stem: string, text: string): string {
  const words =
    text
      .replace(/-(?=\d)/g, 'minus ')
      .replace(/''/g, 'empty')
      .match(/[A-Za-z\d]+/g) ?? [];
  const names = words.map(
    (_, at) =>
      stem +
      words
        .slice(0, at + 1)
        .map(capitalized)
        .join(''),
  );
  return names.findLast((name, at) => name.length <= MAX_NAME && !LOOSE_END.test(words[at] as string)) ?? stem;
}
