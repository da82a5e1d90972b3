// A case becomes a row of one of the project's own tables, where that table's test does just what the case needs.
import type { NamedTable } from '../../../../languages/edits/rules.ts';
import type { Splice } from '../../../../languages/edits/splice.ts';
import { fieldOf, findTerms, type Term } from '../../../../languages/edits/term.ts';
import type { TestCode } from '../../../../languages/edits/test-code.ts';
import { fieldsOf } from '../../../../languages/go/tables.ts';
import { escapeRegExp } from '../../../../system/wording.ts';
import type { Catalogue } from '../catalogue.ts';
import { freeName, plain, quoted } from '../source.ts';
import { termsIn } from '../terms.ts';
import { typeOfArgument, zeroOf } from '../types.ts';
import { braced, sourceOf, type Surroundings } from './literals.ts';
import { titleOf } from './names.ts';
import { failsWithError, type Row, valuesOf } from './rows.ts';

/** A table whose loop passes its cells to one function, and compares what that gives with another. */
interface Fit {
  table: NamedTable;
  /** The columns. */
  args: string[];
  want: string | undefined;
  error: string | undefined;
  types: Map<string, string>;
}

export interface AddedRow {
  /** As `go test` will report it. */
  name: string;
  /** With marks for packages. */
  source: string;
  /** Where it goes, and how deep. */
  at: Splice['start'];
  indentation: string;
}

/** `taken` has the names of the rows that were added so far. */
export function rowFor(row: Row, code: TestCode, catalogue: Catalogue, taken: string[]): AddedRow | undefined {
  const tables = code.root.children.flatMap((test) => code.rules.tableOf?.(test) ?? []);
  for (const fit of isPlainCall(row) ? tables.flatMap((table) => fitOf(table, row) ?? []) : []) {
    const added = addedTo(fit, row, code.text, catalogue, taken);
    if (added) return added;
  }
  return undefined;
}

function isPlainCall({ plan, test, checks, failure }: Row): boolean {
  const isLiteral = [...(plan.calls[0]?.args ?? []), ...checks.flatMap(({ want }) => want ?? [])]
    .flatMap(termsIn)
    .every(({ kind }) => /^(zero|bool|int|float|string|list|map|struct)$/.test(kind));
  const isCompared =
    checks.length <= 1 && checks.every(({ actual, want, places }) => actual === 'got' && want && !places);
  const isAlone = plan.calls.length === 1 && !plan.calls[0]?.request && test.setting.length === 0;
  return isAlone && isLiteral && isCompared && failure?.kind !== 'panic' && !('globals' in test.outcome);
}

function fitOf(table: NamedTable, { callables: [callable], plan }: Row): Fit | undefined {
  const { loop, variable, title, columns } = table;
  const calls = findTerms(
    loop,
    (term) => term.kind === 'call' && fieldOf(term, 'function')?.text === callable?.go.name,
  );
  const args = (fieldOf(calls[0], 'arguments')?.children ?? []).map(({ text }) => text.replace(`${variable}.`, ''));
  const isDirect = args.length === plan.calls[0]?.args.length && args.every((arg) => columns.includes(arg));
  if (!callable || calls.length !== 1 || !isDirect || new Set([title, ...args]).size <= args.length) return undefined;
  const rest = columns.filter((column) => column !== title && !args.includes(column));
  const error = failsWithError(callable) ? rest.find((column) => /err/i.test(column)) : undefined;
  const [want, another] = rest.filter((column) => column !== error);
  if (another || valuesOf(callable).length !== (want ? 1 : 0)) return undefined;
  if (want && !isComparedWhole(loop, calls[0] as Term, `${variable}.${want}`)) return undefined;
  const declared = fieldsOf(fieldOf(table.table.parent, 'type')?.children.at(-1) as Term);
  const types = new Map(declared.map((name) => [name.text, fieldOf(name.parent, 'type')?.text ?? '']));
  return { table, args, want, error, types };
}

function isComparedWhole(loop: Term, call: Term, want: string): boolean {
  const holder = new RegExp(`(\\w+)(?:, \\w+)? :?= ${escapeRegExp(call.text)}`).exec(loop.text)?.[1];
  const [got, wanted] = [escapeRegExp(holder ?? call.text), escapeRegExp(want)];
  const pair = (link: string): string => `(${got}${link}${wanted}|${wanted}${link}${got})(?![\\w.(\\[])`;
  return new RegExp(`(?<![\\w.])${pair(' != ')}|(Equal|Diff)\\w*\\((t, )?${pair(', ')}`).test(loop.text);
}

function cellsOf({ args, want, error, types }: Fit, row: Row, catalogue: Catalogue): Map<string, string> | undefined {
  const { plan, callables, checks, failure } = row;
  const around: Surroundings = { catalogue, folder: '', variableFor: () => undefined };
  const signature = callables[0]?.go.signature;
  const typed = [
    ...args.map((column, at) => ({
      column,
      term: plan.calls[0]?.args[at],
      type: signature && typeOfArgument(signature, at),
    })),
    ...(want && !failure ? [{ column: want, term: checks[0]?.want, type: signature?.results[0] }] : []),
  ];
  const cells = new Map<string, string>();
  for (const { column, term, type = '' } of typed) {
    if (!term || plain(type) !== types.get(column)) return undefined;
    cells.set(column, sourceOf(term, around));
  }
  if (error && !/^(bool|error|string)$/.test(types.get(error) ?? '')) return undefined;
  if (!failure) return cells;
  const cell = { bool: 'true', error: failure.kind === 'sentinel' && failure.text }[types.get(error ?? '') ?? ''];
  return cell ? cells.set(error as string, cell) : undefined;
}

/** The fence takes no row with a call in it. */
const hasCall = (source: string): boolean => /[\w›]\(/.test(source.replace(/"(\\.|[^"])*"|`[^`]*`/g, ''));

/** In the manner of the table's last row. */
function addedTo(fit: Fit, row: Row, text: string, catalogue: Catalogue, taken: string[]): AddedRow | undefined {
  const { rows, columns, title } = fit.table;
  const [cells, last] = [cellsOf(fit, row, catalogue), rows.at(-1)?.term];
  const indentation = last && /\n(\t+)$/.exec(text.slice(0, last.start))?.[1];
  const tail = last && /^,[^\S\n]*(\/\/[^\r\n]*)?(?=\r?\n\t*\})/.exec(text.slice(last.end))?.[0];
  if (!cells || !last || !indentation || !tail || [...cells.values()].some(hasCall)) return undefined;
  const known = new Set([...taken, ...rows.map(({ name }) => name)]);
  const reported = (name: string): string => name.replace(/\s/g, '_');
  const words = titleOf(row)
    .replace(/[\\/]|[^ -~]/g, ' ')
    .replace(/ +/g, ' ')
    .trim();
  const name = freeName(words, (free) => known.has(reported(free)));
  cells.set(title, quoted(name));
  const isKeyed = findTerms(last, ({ type }) => type === 'keyed_element').some(
    ({ children }) => children[0]?.text === title,
  );
  const result = row.callables[0]?.go.signature.results[0] ?? '';
  const zeroAt = (column: string): string =>
    zeroOf(column === fit.want ? result : (fit.types.get(column) ?? ''), catalogue.types);
  const parts = isKeyed
    ? columns.flatMap((column) => (cells.has(column) ? `${column}: ${cells.get(column)}` : []))
    : columns.map((column) => cells.get(column) ?? zeroAt(column));
  const source = `${braced(parts, last.text.includes('\n') ? 0 : Infinity)},`;
  return { name: reported(name), source, at: last.end + tail.length, indentation };
}
