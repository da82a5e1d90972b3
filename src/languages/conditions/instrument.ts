// Puts a probe around every condition of a file.
import type { Wrap } from '../mutations/wraps.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { type Logic, type LogicalExpression, findExpressions, operandsOf } from './expressions.ts';
import { type Formula, MOST_CONDITIONS, weightOf } from './masking.ts';
import type { Around, ConditionRules, Probes } from './rules.ts';

export interface Condition {
  /** In its decision's formula. */
  place: number;
  line: number;
  text: string;
  start: number;
  end: number;
}

export interface Decision {
  id: number;
  line: number;
  /** The first line of its statement, and its own last. */
  lines: [number, number];
  /** It is the test of an `if` that starts a line, so whatever runs that line enters it. */
  opensLine: boolean;
  formula: Formula;
  conditions: Condition[];
  /** Why it has no probes. */
  obstacle: string | undefined;
}

export interface Instrumented {
  /** The file logs its loading under this id, and its decisions have the next ones. */
  id: number;
  decisions: Decision[];
  /** Empty when there is nothing to measure. */
  wraps: Wrap[];
}

const STATEMENT = /_(statement|declaration|definition)$|^(elif|case)_clause$/;

export function instrument(root: SyntaxNode, rules: ConditionRules, log: string, id: number): Instrumented {
  const probes = rules.probes(id);
  const decisions: Decision[] = [];
  const wraps: Wrap[] = [];
  for (const expression of findExpressions(rules.reread?.(root) ?? root, rules)) {
    const obstacle = obstacleTo(expression, rules);
    const ids = new Map(expression.decisions.map((logic, at) => [logic, id + 1 + decisions.length + at]));
    for (const [logic, own] of ids) decisions.push({ id: own, ...describe(logic, rules), obstacle });
    if (ids.size > 0 && obstacle === undefined) wraps.push(...wrapsOf(expression, ids, probes));
  }
  return { id, decisions, wraps: wraps.length > 0 ? [...wraps, ...probes.runtime(root, log)] : [] };
}

function obstacleTo({ logic, decisions }: LogicalExpression, rules: ConditionRules): string | undefined {
  const isLong = decisions.some((each) => operandsOf(each).length > MOST_CONDITIONS);
  return isLong ? `it has more than ${MOST_CONDITIONS} conditions` : rules.obstacleTo(logic.node, operandsOf(logic));
}

function describe(logic: Logic, rules: ConditionRules): Omit<Decision, 'id' | 'obstacle'> {
  const { node } = logic;
  const operands = operandsOf(logic);
  let statement = node;
  while (statement.parent && !STATEMENT.test(statement.type)) statement = statement.parent;
  const { text } = node.tree;
  const lead = text.slice(node.startIndex - node.startPosition.column, node.startIndex);
  return {
    line: node.line,
    lines: [statement.line, node.endLine],
    opensLine: statement.type === 'if_statement' && /^\s*if[\s(]*$/.test(lead),
    formula: formulaOf(logic, operands),
    conditions: operands.flatMap((each, place) => {
      const where = { line: each.line, start: each.startIndex, end: each.endIndex };
      return rules.isConstant(each) ? [] : { place, text: each.text.replace(/\s*\\?\r?\n\s*/g, ' '), ...where };
    }),
  };
}

function formulaOf(logic: Logic, operands: SyntaxNode[]): Formula {
  if (logic.kind === 'operand') return operands.indexOf(logic.node);
  const right = formulaOf(logic.right, operands);
  return logic.kind === 'not' ? { not: right } : { kind: logic.kind, left: formulaOf(logic.left, operands), right };
}

function wrapsOf({ logic, isTested, untested }: LogicalExpression, ids: Map<Logic, number>, probes: Probes): Wrap[] {
  const only = ids.get(logic);
  if (logic.kind === 'operand' && only !== undefined) return [around(logic.node, probes.alone(only))];
  const wraps = [around(logic.node, probes.expression(isTested))];
  const visit = (part: Logic, outer: SyntaxNode[]): void => {
    const id = ids.get(part);
    const conditions = id === undefined ? outer : operandsOf(part);
    if (id !== undefined) wraps.push(around(part.node, probes.decision(id)));
    if (part.kind === 'operand') {
      const place = conditions.indexOf(part.node);
      wraps.push(around(part.node, probes.operand(place < 0 ? 0 : weightOf(place), part.node !== untested)));
      return;
    }
    const spelling = probes.connective(part.kind);
    const operator = part.node.children.find(({ isNamed }) => !isNamed) as SyntaxNode;
    wraps.push(around(part.node, spelling.around), { ...around(operator, ['', '']), text: spelling.operator });
    if (part.kind !== 'not') visit(part.left, conditions);
    visit(part.right, conditions);
  };
  visit(logic, []);
  return wraps;
}

function around({ startIndex: start, endIndex: end, tree }: SyntaxNode, [before, after]: Around): Wrap {
  // As in `return!a&&b`.
  const gap = /\w/.test(tree.text.charAt(start - 1)) ? ' ' : '';
  return { start, end, before: gap + before, after };
}
