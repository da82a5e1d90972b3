// The tables of `it.each` and `it.for`.
import type { PatternName, IrTerm } from '../../assertions/terms.ts';
import type { TestDeclaration } from '../../syntax/declarations.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { fieldText, partsOf } from '../../syntax/reading.ts';
import { argumentsOf, unwrap } from '../expressions.ts';
import { lowering } from './lower.ts';

export function columnOf({ node, callback }: TestDeclaration, { path: [position] }: PatternName): IrTerm[] | undefined {
  const head = node.childForFieldName('function');
  const method = /\.(each|for)$/.exec(fieldText(head, 'function') ?? '')?.[1];
  // A parameter's default value may come from anywhere.
  if (!head || !method || fieldText(callback, 'parameters')?.includes('=')) return undefined;
  const rows = rowsOf(head, method === 'each');
  // What follows the last cell is the runner's own: `done`, or the context.
  const cells = rows.flatMap((row) => row[Number(position)] ?? []);
  return cells.length === rows.length ? cells : undefined;
}

/** Each row as the arguments that it gives the test. `spreads` says that a row which is an array gives several. */
function rowsOf(head: SyntaxNode, spreads: boolean): IrTerm[][] {
  const template = head.childForFieldName('arguments');
  if (template?.type === 'template_string') {
    const holes = partsOf(template).filter(({ type }) => type === 'template_substitution');
    return holes.map((hole) => [lowering.lower(hole)]);
  }
  const [table] = argumentsOf(head);
  const rows = table?.type === 'array' ? partsOf(table).map(unwrap) : [];
  return rows.map((row) => (spreads && row.type === 'array' ? spreadOut(row) : [lowering.lower(row)]));
}

function spreadOut(row: SyntaxNode): IrTerm[] {
  return partsOf(row).some(({ type }) => type === 'spread_element') ? [] : lowering.parts(row);
}
