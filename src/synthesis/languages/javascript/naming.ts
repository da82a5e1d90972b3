// What the namer needs to know of JavaScript.
import { argumentsOf, parameterListOf, unwrap } from '../../../languages/javascript/expressions.ts';
import { boundName } from '../../../languages/javascript/names.ts';
import { FUNCTIONS, nodes } from '../../../languages/javascript/nodes.ts';
import type { SyntaxNode } from '../../../languages/parse.ts';
import { declaredName, fieldText } from '../../../languages/syntax/reading.ts';
import type { Branch } from '../../model/subject.ts';
import { branchesOf, type ConditionSyntax, type ConditionTerm } from '../../naming/conditions.ts';
import type { NamingStyle } from '../../naming/style.ts';
import { parameterOf } from './reading/parameters.ts';

export const NAMING: NamingStyle = {
  record: 'object',
  verbsOf: ({ steps }) => (steps.at(-1)?.awaited ? ['resolves to', 'rejects with'] : ['returns', 'throws']),
};

const SYNTAX: ConditionSyntax = {
  nodes,
  functions: FUNCTIONS,
  assignments: ['assignment_expression', 'augmented_assignment_expression', 'variable_declarator'],
  pathOf: (node) =>
    unwrap(node)
      .text.replace(/(?<=[\w\]])\?\./g, '.')
      .replace(/(?<!^this)\.size$/, '.length'),
  parametersOf: (fn) => parameterListOf(fn).flatMap((one) => parameterOf(one).binding.text.match(/[\w$]+/g) ?? []),
  calleeOf: (fn) => `${fn.type === 'method_definition' ? 'this.' : ''}${declaredName(fn) ?? boundName(fn)}`,
};

export function branchesOfTest(condition: SyntaxNode, first: number): Branch[] {
  let [negated, holder] = [false, condition.parent];
  for (; holder && /^(parenthesized|unary|binary)_expression$/.test(holder.type); holder = holder.parent) {
    if (fieldText(holder, 'operator') === '!') negated = !negated;
  }
  const decides = /^(if_statement|ternary_expression)$/.test(holder?.type ?? '');
  return branchesOf({ line: condition.line, decides, negated }, termOf(condition), first, SYNTAX);
}

export const branchesOfCase = (subject: SyntaxNode, value: SyntaxNode, first: number): Branch[] =>
  branchesOf({ line: value.line, decides: true }, equality(subject, value), first, SYNTAX);

function termOf(node: SyntaxNode): ConditionTerm | undefined {
  const [left, right, callee] = ['left', 'right', 'function'].map((field) => node.childForFieldName(field));
  if (callee) {
    const name = fieldText(callee, 'property') ?? callee.text;
    return { kind: 'predicate', name, owner: callee.childForFieldName('object'), argument: argumentsOf(node)[0] };
  }
  if (!left || !right) return { kind: 'truth', subject: node };
  const operator = fieldText(node, 'operator') ?? '';
  if (/^[=!]=/.test(operator)) return { ...equality(left, right), denied: operator.startsWith('!') };
  if (operator === 'instanceof') return { kind: 'type', subject: left, types: [right.text] };
  if (operator === 'in') return { kind: 'membership', item: left, container: right };
  return /^[<>]=?$/.test(operator) ? { kind: 'comparison', left, operator, right } : undefined;
}

const equality = (left: SyntaxNode, right: SyntaxNode): ConditionTerm =>
  fieldText(left, 'operator') === 'typeof' && right.type === 'string'
    ? { kind: 'type', subject: left.childForFieldName('argument'), types: [right.text.slice(1, -1)] }
    : { kind: 'comparison', left, operator: '==', right };
