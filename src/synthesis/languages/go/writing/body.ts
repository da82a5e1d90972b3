// The body of a test function, for one case or a table of them.
import type { Callable, Catalogue } from '../catalogue.ts';
import type { Term } from '../messages.ts';
import { quoted } from '../source.ts';
import { Arrangement } from './arrangement.ts';
import { type Assertions, panicCheck } from './assertions.ts';
import { type Check, EMPTY_TEXT } from './checks.ts';
import { sourceOf, typedSourceOf } from './literals.ts';
import { titleOf } from './names.ts';
import { failsWithError, keyOfCheck, labelOf, type Row } from './rows.ts';
import { Table } from './table.ts';

interface Writing {
  rows: Row[];
  table: Table;
  arrangement: Arrangement;
  assertions: Assertions;
  label: string;
}

export function bodyOf(rows: Row[], catalogue: Catalogue, assertions: Assertions): string[] {
  const [{ callables, variables, failure, reads }] = rows as [Row];
  const table = new Table(rows.map(titleOf));
  const arrangement = new Arrangement(rows, table, catalogue, assertions);
  const last = callables.at(-1) as Callable;
  const writing = { rows, table, arrangement, assertions, label: labelOf(last) };
  const call = arrangement.lastCall();
  const { lines } = arrangement;
  if (lines.length > 0 && lines.at(-1) !== '') lines.push('');
  if (failure?.kind === 'panic') {
    const message = table.cell(
      'wantPanic',
      'string',
      rows.map((row) => quoted(row.failure?.text ?? '')),
    );
    lines.push(...panicCheck(writing.label, message), call);
  } else {
    const checks = checksIn(rows);
    const isUsed = (name: string): boolean =>
      checks.some(({ actual }) => new RegExp(`^(len\\()?${name}\\b`).test(actual));
    const names = [
      ...variables.got.map((name) => (isUsed(name) ? name : '_')),
      ...(failsWithError(last) ? ['err'] : []),
    ];
    const isNew = (name: string): boolean =>
      name !== '_' &&
      !(name === 'err' && lines.some((line) => /^\w[\w, ]*, err := /.test(line) && !line.startsWith('if ')));
    const assigned = names.every((name) => name === '_')
      ? call
      : `${names.join(', ')} ${names.some(isNew) ? ':=' : '='} ${call}`;
    const expected = checks.flatMap((check) => checkLines(check, writing));
    const errors = failsWithError(last) ? errorLines(writing, checks.length > 0) : [];
    lines.push(assigned, ...(errors.length > 0 || lines.length === 0 ? [] : ['']), ...errors, ...reads, ...expected);
  }
  const declared = [...arrangement.samples].flatMap(({ declaration = [] }) => declaration);
  return [...declared, ...table.around(lines, variables.claim('tests'))];
}

/** Each once, with the loosest tolerance that a row has for it. */
function checksIn(rows: Row[]): Check[] {
  const all = new Map<string, Check>();
  for (const check of rows.flatMap(({ checks }) => checks)) {
    const known = all.get(keyOfCheck(check));
    const places = Math.min(known?.places ?? Infinity, check.places ?? Infinity);
    all.set(keyOfCheck(check), { ...(known ?? check), places: places === Infinity ? undefined : places });
  }
  return [...all.values()];
}

function checkLines(check: Check, { rows, table, arrangement, assertions }: Writing): string[] {
  if (!check.want) return assertions.isSet(check);
  const terms = rows.map(({ checks, failure }) =>
    failure ? undefined : (checks.find((each) => keyOfCheck(each) === keyOfCheck(check))?.want ?? EMPTY_TEXT),
  );
  const term = terms.find((each) => each !== undefined) as Term;
  const [{ variables }] = rows as [Row];
  const sources = terms.map((each) => (each === EMPTY_TEXT ? undefined : each && sourceOf(each, arrangement)));
  const isSame = terms.every((each, at) => !each || sources[at] === sources[terms.indexOf(term)]);
  // A result belongs in the row, even where all rows agree.
  if (table.hasRows && (!isSame || /^(|Status)$/.test(check.column))) {
    const source = table.column(`want${check.column}`, check.type ?? term.type, sources);
    return assertions.equal(check, { source, isColumn: true, term }, variables.claim);
  }
  const claim = (name: string): string => (name === 'want' ? name : variables.claim(name));
  return assertions.equal(check, { source: typedSourceOf(term, arrangement), isColumn: false, term }, claim);
}

function errorLines({ rows, table, assertions, label }: Writing, hasChecks: boolean): string[] {
  const kinds = (['sentinel', 'message'] as const).filter((kind) => rows.some(({ failure }) => failure?.kind === kind));
  const hasSuccess = rows.some(({ failure }) => !failure);
  const failing = kinds.flatMap((kind) => {
    const isSentinel = kind === 'sentinel';
    const cells = rows.map(({ failure }) =>
      failure?.kind === kind ? (isSentinel ? failure.text : quoted(failure.text)) : undefined,
    );
    const name = isSentinel || kinds.length === 1 ? 'wantErr' : 'wantErrText';
    const wanted = table.cell(name, isSentinel ? 'error' : 'string', cells);
    const check = isSentinel ? assertions.errorIs(label, wanted) : assertions.errorText(label, wanted);
    // errors.Is holds of two nils.
    if (!cells.includes(undefined) || (isSentinel && kinds.length === 1 && !hasChecks)) return check;
    return [`if ${wanted} != ${isSentinel ? 'nil' : '""'} {`, ...check, 'return', '}'];
  });
  const isSettled = kinds.join() === 'sentinel' && !hasChecks;
  return [...failing, ...(hasSuccess && !isSettled ? assertions.noError(label) : [])];
}
