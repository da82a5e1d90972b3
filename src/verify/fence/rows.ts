// A row that is added at the end of an existing table is a new test, where the runner reports each row by its name.
import type { TableRow } from '../../languages/edits/rules.ts';
import { findTerms } from '../../languages/edits/term.ts';
import type { TestCode } from '../../languages/edits/test-code.ts';
import type { Member } from './members.ts';

/** The rows of a test's table, and the comments among them. */
export function rowsIn(code: TestCode, test: Member): Member[] {
  const rows = code.rules.tableOf?.(test.term)?.rows ?? [];
  const comments = rows[0]?.term.parent?.parts.filter(({ kind }) => kind === 'comment') ?? [];
  return [...rows, ...comments.map((term) => ({ term, name: undefined }))]
    .map((row) => memberOf(row, code, test))
    .sort((one, other) => one.start - other.start);
}

function memberOf({ term, name }: TableRow, code: TestCode, test: Member): Member {
  const { start, line } = term;
  const end = term.end + (code.text[term.end] === ',' ? 1 : 0);
  const text = code.text.slice(start, end);
  const suites = test.ownTests.map((each) => each.name);
  const endLine = line + text.split('\n').length - 1;
  const tests = name === undefined ? [] : [{ name, suites, start, end, line, endLine, skipped: false }];
  return { term, start, end, text, line, tests, ownTests: tests };
}

/** Whether `test` is `was` with more rows at the end. A call in a row would run before the existing rows do. */
export function onlyAddsRows(was: Member, oldCount: number, test: Member, rows: Member[]): boolean {
  const [last, added] = [rows[oldCount - 1], rows.slice(oldCount)];
  if (!last || !added.some(({ tests }) => tests.length > 0)) return false;
  const isInert = ({ term, tests }: Member): boolean =>
    term.kind === 'comment' ||
    (tests.length > 0 && findTerms(term, ({ kind }) => kind === 'call' || kind === 'function').length === 0);
  const rest = test.text.slice(0, last.end - test.start) + test.text.slice((added.at(-1) as Member).end - test.start);
  return rest === was.text && added.every(isInert);
}
