// Finds a file's logical expressions, and the decisions in each.
import type { SyntaxNode } from '../syntax/node.ts';
import { partsOf } from '../syntax/reading.ts';
import type { ConditionRules } from './rules.ts';

export type Logic =
  | { kind: 'operand'; node: SyntaxNode }
  | { kind: 'not'; node: SyntaxNode; right: Logic }
  | { kind: 'and' | 'or'; node: SyntaxNode; left: Logic; right: Logic };

export interface LogicalExpression {
  logic: Logic;
  /** Only its truth is used. */
  isTested: boolean;
  /** The operand whose value may be given on with no test of its truth. */
  untested: SyntaxNode | undefined;
  /** The parts of it that are decisions. The rest is what they choose between. */
  decisions: Logic[];
}

const PARENTHESES = 'parenthesized_expression';
/** A longer chain is generated code, and would overflow a stack here or in the interpreter. */
const MOST_LEVELS = 150;

/** An outer expression comes before those inside it. */
export function findExpressions(root: SyntaxNode, rules: ConditionRules): LogicalExpression[] {
  const tested = new Set<SyntaxNode>();
  const tops = new Set<SyntaxNode>();
  for (const node of root.descendantsOfType(Object.keys(rules.tests))) {
    const test = rules.tests[node.type]?.(node);
    if (test) tested.add(bare(test));
  }
  for (const node of root.descendantsOfType(rules.junctions)) {
    const kind = rules.connectiveOf(node);
    if (kind !== 'and' && kind !== 'or') continue;
    let top = node;
    for (let above = outerOf(top); above && rules.connectiveOf(above) === 'not'; above = outerOf(top)) top = above;
    const above = outerOf(top);
    if (!above || !rules.connectiveOf(above)) tops.add(top);
  }
  const isTested = (node: SyntaxNode): boolean => {
    const above = outerOf(node);
    return tested.has(node) || (above?.type === rules.choice && isTested(above));
  };
  return [...new Set([...tested, ...tops])]
    .filter((node) => !rules.isExempt(node))
    .sort((a, b) => a.startIndex - b.startIndex || b.endIndex - a.endIndex)
    .map((node) => expressionAt(node, isTested(node), rules));
}

export function operandsOf(logic: Logic): SyntaxNode[] {
  if (logic.kind === 'operand') return [logic.node];
  return [...(logic.kind === 'not' ? [] : operandsOf(logic.left)), ...operandsOf(logic.right)];
}

function expressionAt(node: SyntaxNode, isTested: boolean, rules: ConditionRules): LogicalExpression {
  const logic = logicOf(node, rules, 0);
  const untested = isTested ? undefined : lastOf(logic);
  const isDiscarded = isDropped(node);
  const isChosen = (last: SyntaxNode | undefined): boolean =>
    last !== undefined && (rules.isConstant(last) || (last === untested && (isDiscarded || rules.isResult(last))));
  const decisionsIn = (part: Logic): Logic[] => {
    if (!isChosen(lastOf(part))) return operandsOf(part).every((each) => rules.isConstant(each)) ? [] : [part];
    return 'left' in part ? [...decisionsIn(part.left), ...decisionsIn(part.right)] : [];
  };
  return { logic, isTested, untested, decisions: decisionsIn(logic) };
}

function isDropped(node: SyntaxNode): boolean {
  const above = outerOf(node);
  if (above?.type !== 'sequence_expression') return above?.type === 'expression_statement';
  return !partsOf(above).at(-1)?.contains(node) || isDropped(above);
}

function logicOf(outer: SyntaxNode, rules: ConditionRules, level: number): Logic {
  const node = bare(outer);
  const kind = level < MOST_LEVELS ? rules.connectiveOf(node) : undefined;
  const parts = kind ? partsOf(node).filter(({ type }) => type !== 'line_continuation') : [];
  const [first, last] = [parts[0], parts.at(-1)];
  if (!kind || !first || !last) return { kind: 'operand', node };
  const right = logicOf(last, rules, level + 1);
  if (kind !== 'not') return { kind, node, left: logicOf(first, rules, level + 1), right };
  // A negated condition is one condition, as its reader sees it.
  return right.kind === 'operand' ? { kind: 'operand', node } : { kind, node, right };
}

/** Undefined under a `not`, which tests it. */
function lastOf(logic: Logic): SyntaxNode | undefined {
  if (logic.kind === 'not') return undefined;
  return logic.kind === 'operand' ? logic.node : lastOf(logic.right);
}

function bare(outer: SyntaxNode): SyntaxNode {
  let node = outer;
  while (node.type === PARENTHESES) {
    const [inner, ...more] = partsOf(node);
    if (!inner || more.length > 0) break;
    node = inner;
  }
  return node;
}

function outerOf(node: SyntaxNode): SyntaxNode | null {
  let above = node.parent;
  while (above?.type === PARENTHESES) above = above.parent;
  return above;
}
