// Table-driven tests.
import type { Iteration, NamedTable } from '../edits/rules.ts';
import { type Term, ancestorsOf, fieldOf, findTerms } from '../edits/term.ts';

export function iterationOf(term: Term, valueOf: (term: Term) => Term): Iteration | undefined {
  const ranged = term.type === 'range_clause' ? fieldOf(term, 'right') : undefined;
  const literal = ranged && valueOf(ranged);
  const table = fieldOf(literal, 'body');
  const rowType = fieldOf(literal, 'type')?.children.at(-1);
  return table && rowType && { table, columns: fieldsOf(rowType).map(({ text }) => text) };
}

/** The names of the fields of a struct type, written in place or declared in this file. */
export function fieldsOf(type: Term): Term[] {
  const declares = (term: Term): boolean => term.type === 'type_spec' && fieldOf(term, 'name')?.text === type.text;
  const [struct = type] = type.kind === 'name' ? findTerms(ancestorsOf(type).at(-1) ?? type, declares) : [];
  return findTerms(
    struct,
    (term) => term.type === 'field_identifier',
    (term) => term.parent?.type !== 'field_declaration',
  );
}

/** The one slice of structs that the test declares and ranges over, with a subtest for each row. */
export function tableOf(test: Term): NamedTable | undefined {
  const valueOf = (term: Term): Term => {
    const declarations = findTerms(test, (each) => each.type === 'short_var_declaration');
    const own = declarations.find((each) => fieldOf(each, 'left')?.text === term.text);
    return fieldOf(own, 'right')?.children[0] ?? term;
  };
  const [clause, another] = findTerms(test, (term) => iterationOf(term, valueOf) !== undefined);
  const iteration = clause && iterationOf(clause, valueOf);
  const variable = /^_, (\w+)$/.exec(fieldOf(clause, 'left')?.text ?? '')?.[1];
  const loop = clause?.parent;
  const title = variable && new RegExp(`\\.Run\\(${variable}\\.(\\w+), `).exec(loop?.text ?? '')?.[1];
  if (another || !iteration || !loop || !title) return undefined;
  const rows = iteration.table.children.map((term) => ({ term, name: nameOf(term, title, iteration.columns) }));
  return { ...iteration, rows, loop, variable, title };
}

/** As `go test` reports it. A slash would make two subtests of it. */
function nameOf(row: Term, title: string, columns: string[]): string | undefined {
  const cells = (row.type === 'literal_value' ? row : row.children[0])?.children ?? [];
  const keyed = cells.find((cell) => cell.type === 'keyed_element' && cell.children[0]?.text === title);
  const cell = cells[0]?.type === 'keyed_element' ? keyed?.children[1] : cells[columns.indexOf(title)];
  return /^"([^"\\/]+)"$/.exec(cell?.text ?? '')?.[1]?.replace(/\s/g, '_');
}
