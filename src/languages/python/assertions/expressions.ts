import { indexed, type Lowering, prefixed, routine, type Rules, sameRule } from '../../assertions/lowering.ts';
import {
  type IrTerm,
  type KeyedTerm,
  type PatternName,
  SUPER,
  assignment,
  block,
  bound,
  branch,
  declare,
  dottedName,
  exit,
  list,
  literal,
  member,
  named,
  operation,
  under,
  unknown,
} from '../../assertions/terms.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { fieldText, partsOf } from '../../syntax/reading.ts';

export function expressionRules({ lower, field, parts, common }: Lowering): Rules {
  const entry = (node: SyntaxNode): KeyedTerm => {
    if (node.type === 'keyword_argument') return { key: fieldText(node, 'name'), value: field(node, 'value') };
    if (node.type !== 'pair') return { value: lower(node) };
    const key = field(node, 'key');
    return key.is === 'literal'
      ? { key: String(key.value), value: field(node, 'value') }
      : { value: unknown(key, field(node, 'value')) };
  };
  const comprehension = (node: SyntaxNode): IrTerm => {
    const clauses = partsOf(node)
      .slice(1)
      .map((clause): IrTerm => {
        if (clause.type !== 'for_in_clause') return lower(clause);
        const each = operation('each', field(clause, 'right'));
        return assignment(bindingsOf(clause.childForFieldName('left')), each, 'block');
      });
    return block([unknown(), operation('?', ...clauses, field(node, 'body'))]);
  };
  return {
    ...sameRule('parenthesized_expression await interpolation', common.inner),
    ...sameRule('integer float', common.number),
    ...sameRule('true false', common.truth),
    ...sameRule('binary_operator boolean_operator', common.binary),
    ...sameRule('list tuple set expression_list', (node) => list(parts(node))),
    ...sameRule('list_splat dictionary_splat', (node) => operation('...', common.inner(node))),
    ...sameRule('list_comprehension set_comprehension dictionary_comprehension generator_expression', comprehension),
    identifier: common.name,
    none: () => literal(null),
    ellipsis: common.nothing,
    string(node) {
      const pieces = partsOf(node).slice(1, -1);
      if (!pieces.some(({ type }) => type === 'interpolation')) return literal(pieces.map(({ text }) => text).join(''));
      return operation(
        '+',
        ...pieces.map((piece) => (piece.type === 'interpolation' ? lower(piece) : literal(piece.text))),
      );
    },
    concatenated_string: (node) => operation('+', ...parts(node)),
    dictionary: (node) => ({ is: 'collection', entries: partsOf(node).map(entry) }),
    attribute(node) {
      const owner = field(node, 'object');
      const isSuper = owner.is === 'call' && dottedName(owner.callee) === 'super';
      return member(isSuper ? named(SUPER) : owner, fieldText(node, 'attribute') ?? '');
    },
    subscript: (node) => indexed(field(node, 'value'), field(node, 'subscript')),
    call(node) {
      const given = node.childForFieldName('arguments');
      const args = given?.type === 'argument_list' ? partsOf(given).map(entry) : [{ value: lower(given) }];
      return { is: 'call', callee: field(node, 'function'), args, line: node.line };
    },
    not_operator: (node) => operation('!', field(node, 'argument')),
    unary_operator: (node) => prefixed(fieldText(node, 'operator') ?? '', field(node, 'argument')),
    comparison_operator: (node) => comparison(node, parts(node)),
    conditional_expression(node) {
      const [then = unknown(), condition = unknown(), otherwise] = parts(node);
      return branch(condition, then, otherwise);
    },
    named_expression: (node) => declare(fieldText(node, 'name') ?? '', field(node, 'value'), 'function'),
    lambda: (node) => routine(node, exit('return', field(node, 'body')), parametersOf(node)),
    yield: (node) => unknown(exit('yield', common.inner(node))),
  };
}

function comparison(node: SyntaxNode, operands: IrTerm[]): IrTerm {
  if (operands.length > 2) return operation('matches', ...operands);
  const operator = node.children
    .filter((child) => !child.isNamed)
    .map(({ text }) => text)
    .join(' ')
    .replace(/\s+/g, ' ');
  const [left, right] = operands;
  // An operator of the code's own may be what is under test, but nothing can redefine `is None`.
  const isNone = right?.is === 'literal' || left?.is === 'literal';
  if (operator === 'is not')
    return isNone ? operation('!=', ...operands) : operation('!', operation('is', ...operands));
  return operation(operator === 'is' && isNone ? '==' : operator, ...operands);
}

export function bindingsOf(pattern: SyntaxNode | null | undefined): PatternName[] {
  if (pattern?.type === 'identifier') return bound(pattern.text);
  if (pattern?.type === 'as_pattern_target') return bindingsOf(pattern.firstNamedChild);
  if (!pattern || !/^(tuple|list|pattern_list)|_pattern$/.test(pattern.type)) return [];
  return partsOf(pattern).flatMap((part, at) => under(pattern.type.includes('splat') ? '[]' : at, bindingsOf(part)));
}

export function parametersOf(callable: SyntaxNode, first = 0): PatternName[] {
  return partsOf(callable.childForFieldName('parameters'))
    .filter(({ type }) => !type.endsWith('_separator'))
    .flatMap((parameter, at) =>
      under(parameter.text.startsWith('*') ? '...' : at + first, bound(/[\p{L}\d_]+/u.exec(parameter.text)?.[0] ?? '')),
    );
}
