// The tables of `pytest.mark.parametrize`.
import { type PatternName, type CallTerm, dottedName, type IrTerm, unknown } from '../../assertions/terms.ts';
import type { TestDeclaration } from '../../syntax/declarations.ts';
import { partsOf } from '../../syntax/reading.ts';
import { lowering } from './lower.ts';

export function columnOf({ node }: TestDeclaration, { name }: PatternName): IrTerm[] | undefined {
  // With `indirect`, a fixture stands between the table and the test.
  const marks = partsOf(node).filter(
    ({ type, text }) => type === 'decorator' && /^@[\w.]*\bparametrize\(/.test(text) && !text.includes('indirect'),
  );
  return marks
    .filter(({ text }) => text.includes(name))
    .map((mark) => lowering.common.inner(mark))
    .map((mark) => (mark.is === 'call' ? columnIn(mark, name) : undefined))
    .find(Boolean);
}

function columnIn(mark: CallTerm, name: string): IrTerm[] | undefined {
  const [heading, table] = positionalOf(mark);
  const isText = heading?.is === 'literal';
  const names = isText
    ? String(heading.value)
        .trim()
        .split(/\s*,\s*/)
    : itemsOf(heading).map(textOf);
  if (!names.includes(name)) return undefined;
  return itemsOf(table).map((row) => cellsOf(row, isText && names.length === 1)[names.indexOf(name)] ?? unknown());
}

function cellsOf(row: IrTerm, isBare: boolean): IrTerm[] {
  const isParam = row.is === 'call' && /(^|\.)param$/.test(dottedName(row.callee));
  if (isBare && !isParam) return [row];
  const cells = isParam ? positionalOf(row) : itemsOf(row);
  return cells.some((cell) => cell.is === 'operation' && cell.operator === '...') ? [] : cells;
}

function positionalOf({ args }: CallTerm): IrTerm[] {
  return args.flatMap(({ key, value }) => (key === undefined ? value : []));
}

function itemsOf(term: IrTerm | undefined): IrTerm[] {
  return term?.is === 'collection' ? term.entries.map(({ value }) => value) : [];
}

function textOf(term: IrTerm): string {
  return term.is === 'literal' ? String(term.value) : '';
}
