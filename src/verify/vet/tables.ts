// Each row of a table is a test of its own, with inputs and expected values.
import type { Iteration } from '../../languages/edits/rules.ts';
import { spell } from '../../languages/edits/spelling.ts';
import { type Term, argumentsOf, bare, holds, wordOf } from '../../languages/edits/term.ts';
import { memoizeWeakly } from '../../system/collections.ts';
import { pairUp } from './difference.ts';
import { type TestEdit, type Concern, held, rejected } from './edit.ts';
import { NAMED_AS_EXPECTED, expectedNames } from './sides.ts';
import type { Unit } from './units.ts';
import { valueIn } from './values.ts';

interface Row {
  term: Term;
  inputs: string;
  expected: string;
}

const tablesOfFile = memoizeWeakly((outer: Unit) => new Map([outer, ...outer.inner].flatMap(tablesRunBy)));

/** The tables of the unit's file. One may stand outside the test that runs it. */
function tablesOf(unit: Unit): Map<Term, Row[]> {
  return tablesOfFile(unit.outer ?? unit);
}

export function isTable(unit: Unit, term: Term): boolean {
  return tablesOf(unit).has(term);
}

function tablesRunBy(unit: Unit): [Term, Row[]][] {
  const valueOf = (term: Term): Term => valueIn(unit, term);
  const assertions = [unit, ...unit.inner].flatMap(({ checks, helperCalls }) => [
    ...checks.map(({ term }) => term),
    ...helperCalls,
  ]);
  return unit.terms.flatMap((term): [Term, Row[]][] => {
    const iteration = unit.code.rules.iterationOf(term, valueOf);
    const table = iteration && valueOf(iteration.table);
    if (!iteration || !table || !['list', 'record', 'arguments'].includes(table.kind)) return [];
    // A loop that asserts nothing only prepares the test.
    const loop = term.kind === 'other' ? (term.parent?.parent ?? term) : term;
    const isDeclared = term.kind === 'marker' || term.parent?.kind === 'marker';
    if (!isDeclared && !assertions.some((assertion) => holds(loop, assertion))) return [];
    const names = expectedNames(unit);
    return [[table, table.children.map((row) => rowOf(row, iteration, names))]];
  });
}

function rowOf(term: Term, iteration: Iteration, names: Set<string>): Row {
  const cells = spelledCells(term, iteration).map(({ key, spelling }, at) => {
    const name = key ? wordOf(key) : (iteration.columns[at] ?? '');
    return { isExpected: NAMED_AS_EXPECTED.test(name) || names.has(name) || names.has(`.${name}`), spelling };
  });
  const side = (wanted: boolean): string =>
    cells.flatMap(({ isExpected, spelling }) => (isExpected === wanted ? spelling : [])).join();
  return { term, inputs: side(false), expected: side(true) };
}

function spelledCells(row: Term, iteration: Iteration): { key?: Term | undefined; spelling: string }[] {
  const { separator } = iteration;
  if (separator && row.kind === 'literal')
    return wordOf(row)
      .split(separator)
      .map((spelling) => ({ spelling }));
  return cellsOf(row, iteration).map((cell) => {
    const [key, value] = cell.kind === 'pair' ? cell.children : [];
    return { key, spelling: spell(value ?? cell, ({ kind }) => kind === 'block') };
  });
}

function cellsOf(written: Term, iteration: Iteration): Term[] {
  const row = bare(written);
  const last = row.children.at(-1);
  if (last && (row.kind === 'pair' || row.type === iteration.namedRow)) return cellsOf(last, iteration);
  if (row.kind === 'record') return row.children;
  if (iteration.columns.length < 2) return [row];
  if (row.kind === 'call') return argumentsOf(row);
  return row.kind === 'list' || row.kind === 'arguments' ? row.children : [row];
}

export function tableConcerns(edit: TestEdit): Concern[] {
  const rowsIn = (unit: Unit): Row[] => unit.terms.flatMap((term) => tablesOf(unit).get(term) ?? []);
  const emptyIn = (unit: Unit): Term[] => unit.terms.filter((term) => tablesOf(unit).get(term)?.length === 0);
  const emptied = emptyIn(edit.now).slice(emptyIn(edit.was).length);
  const same = pairUp(rowsIn(edit.was), rowsIn(edit.now), ({ inputs, expected }) => `${inputs}\0${expected}`);
  const moved = pairUp(same.gone, same.come, ({ inputs }) => inputs);
  const { pairs, gone, come } = pairUp(
    moved.gone,
    moved.come,
    ({ expected }) => expected,
    () => '',
  );
  return [
    ...moved.pairs.map(([was, now]) => rejected(edit, 'expected_changed', 'expected value change', was.term, now.term)),
    ...pairs.map(([was, now]) => held(edit, 'value_changed', 'value change', was.term, now.term)),
    ...emptied.map((term) => rejected(edit, 'test_removed', 'table without rows', undefined, term)),
    ...gone.map(({ term }) => rejected(edit, 'test_removed', 'removed row', term)),
    ...(edit.repair ? come : []).map(({ term }) => held(edit, 'value_changed', 'new row', undefined, term)),
  ];
}
