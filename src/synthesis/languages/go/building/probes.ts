// Probes in the target's file: which lines run, and how each condition comes out.
import { FUNCTIONS, nodes } from '../../../../languages/go/nodes.ts';
import { isStatement } from '../../../../languages/go/schemata.ts';
import { insertion, type Wrap } from '../../../../languages/mutations/wraps.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { fieldText, partsOf } from '../../../../languages/syntax/reading.ts';
import type { ConditionSite } from '../../../naming/conditions.ts';

export interface ProbedCondition extends ConditionSite {
  node: SyntaxNode;
}

export const around = ({ startIndex: start, endIndex: end }: SyntaxNode, before: string, after: string): Wrap => ({
  start,
  end,
  before,
  after,
});

const at = (lines: number[]): string => `healprobe.At(${[...new Set(lines)].join(', ')})`;
const range = (first: number, last: number): number[] => Array.from({ length: last - first + 1 }, (_, n) => first + n);

/** `plain` has the operators of the comparisons that a probe can do. */
export function probesFor(root: SyntaxNode, plain: Set<number>): { wraps: Wrap[]; conditions: ProbedCondition[] } {
  const deciding = root.descendantsOfType(['if_statement', 'for_statement', 'expression_case']).flatMap(conditionsOf);
  const leaves = deciding.flatMap((condition) => leavesOf(condition, false));
  const isPlain = (node: SyntaxNode): boolean => plain.has(node.childForFieldName('operator')?.startIndex ?? -1);
  const seen = new Set(leaves.map(({ node }) => node.id));
  const others = root
    .descendantsOfType('binary_expression')
    .filter((node) => isPlain(node) && !seen.has(node.id) && node.closest(FUNCTIONS))
    .map((node) => ({ node, line: node.line, decides: false }));
  const conditions = [...leaves, ...others];
  const wraps = [
    ...root.descendantsOfType(['block', ...nodes.arms]).flatMap(lineProbes),
    // These lines run without a statement of their own: `else if`, `case`.
    ...deciding.map((node) => around(node, `${at(range(node.line, node.endLine))} && (`, ')')),
    ...conditions.flatMap(({ node }, site) =>
      isPlain(node) ? comparison(node, site) : around(node, `healprobe.Truth(${site}, (`, ') == true)'),
    ),
  ];
  return { wraps, conditions };
}

/** Whether another statement can be put before it. */
export const isListed = (node: SyntaxNode): boolean =>
  isStatement(node) || (node.type.endsWith('_declaration') && /^(block|\w+_case)$/.test(node.parent?.type ?? ''));

function lineProbes(holder: SyntaxNode): Wrap[] {
  const isBlock = holder.type === 'block';
  const opening = holder.children.find(({ type }) => type === (isBlock ? '{' : ':'));
  if (!opening) return [];
  const head = FUNCTIONS.includes(holder.parent?.type ?? '') ? (holder.parent as SyntaxNode) : holder;
  const statements = partsOf(holder).filter((part) => part.startIndex >= opening.endIndex);
  return [
    insertion(opening.endIndex, `${at([...range(head.line, opening.line), ...(isBlock ? [holder.endLine] : [])])};`),
    ...statements.filter(isListed).map((node) => insertion(node.startIndex, `${at(ownLines(node))};`)),
  ];
}

/** Without those of the blocks and clauses in it, but for a function's first and last. */
function ownLines(statement: SyntaxNode): number[] {
  const lines = new Set(range(statement.line, statement.endLine));
  for (const inner of statement.descendantsOfType(['block', ...nodes.arms])) {
    const isFunction = inner.parent?.type === 'func_literal';
    const last = !isFunction && !statement.type.endsWith('switch_statement') ? statement.endLine : inner.endLine;
    const first = inner.type === 'block' ? inner.line + 1 : inner.line;
    for (const line of range(first, isFunction ? last - 1 : last)) lines.delete(line);
    if (last === statement.endLine && !isFunction) break;
  }
  return [statement.line, ...lines];
}

function conditionsOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type === 'expression_case')
    return node.parent?.childForFieldName('value') ? [] : partsOf(node.childForFieldName('value'));
  const [header] = partsOf(node);
  const isBare = node.type === 'for_statement' && !/^(block|for_clause|range_clause)$/.test(header?.type ?? 'block');
  const holder = header?.type === 'for_clause' ? header : node;
  const condition = isBare ? header : holder.childForFieldName('condition');
  return condition ? [condition] : [];
}

function leavesOf(node: SyntaxNode, negated: boolean): ProbedCondition[] {
  const operator = fieldText(node, 'operator') ?? '';
  if (node.type === 'parenthesized_expression' || /^(&&|\|\||!)$/.test(operator))
    return partsOf(node).flatMap((part) => leavesOf(part, negated !== (operator === '!')));
  return [{ node, line: node.line, decides: true, negated }];
}

function comparison(node: SyntaxNode, site: number): Wrap[] {
  const operator = node.childForFieldName('operator') as SyntaxNode;
  return [
    around(node, `healprobe.Compare(${site}, "${operator.text}", `, ')'),
    { ...around(operator, '', ''), text: ',' },
  ];
}
