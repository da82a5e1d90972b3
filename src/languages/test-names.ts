// How runners name tests, and the rows of their tables.
import { escapeRegExp } from '../system/wording.ts';

/** What a table's title leaves to its rows: `%s`, `$name`, `${expression}`. */
const PLACEHOLDER = /\$\{.*?\}|%[a-z#$]|\$[\w.#]+/;

/** pytest's id of a row. Its runner takes the name without it for all the rows. */
export const ROW_ID = /\[.*\]$/s;
/** The same where the name may be a title that ends in brackets of its own. */
export const SURE_ROW_ID = /(?<=\w)\[.*\]$/s;

/** Matches what a runner calls the test that is declared under this name, or any row of it. */
export function reportedAs(name: string): RegExp {
  return new RegExp(`^${name.split(PLACEHOLDER).map(escapeRegExp).join('.*')}(\\[.*\\])?$`, 's');
}

/** The suites and the test in a full name, without the row. */
export function titlesIn(fullName: string): string[] {
  return fullName.replace(/\[.*/s, '').split(/ > |::|\//);
}
