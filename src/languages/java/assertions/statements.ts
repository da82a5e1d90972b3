import { type Rules, sameRule } from '../../assertions/lowering.ts';
import {
  CAUGHT,
  type Handler,
  type IrTerm,
  anyOf,
  assertion,
  block,
  bound,
  declare,
  exit,
  named,
  unknown,
} from '../../assertions/terms.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { declaredName, partsOf } from '../../syntax/reading.ts';
import { TRIES } from '../nodes.ts';
import type { JavaLowering } from './lowering.ts';

/** A failed assertion is an `Error`, which `catch (Exception e)` lets through. */
const CATCHES_FAILURES = /\b(Throwable|Error|Assertion(Failed)?Error|ComparisonFailure)\b/;

export function statementRules(lowering: JavaLowering): Rules {
  const { lower, field, parts, loop, common, variable } = lowering;
  const define = (node: SyntaxNode): IrTerm =>
    declare(variable(declaredName(node)), node.childForFieldName('value') ? field(node, 'value') : unknown());
  const all = (node: SyntaxNode, name: string): IrTerm[] => node.childrenForFieldName(name).map(lower);
  const handler = (clause: SyntaxNode): Handler => {
    const [parameter = clause] = partsOf(clause);
    return {
      catchesFailures: CATCHES_FAILURES.test(parameter.text),
      body: block([declare(variable(declaredName(parameter)), named(CAUGHT)), field(clause, 'body')]),
    };
  };
  return {
    ...sameRule('block constructor_body finally_clause synchronized_statement', common.block),
    ...sameRule('expression_statement parenthesized_expression yield_statement', common.inner),
    ...sameRule('break_statement continue_statement', () => exit('break')),
    ...sameRule('if_statement ternary_expression', common.branch),
    ...sameRule(TRIES.join(' '), (node) => {
      const clauses = (wanted: string): SyntaxNode[] => partsOf(node).filter(({ type }) => type === wanted);
      return {
        is: 'try',
        body: block([...partsOf(node.childForFieldName('resources')).map(define), field(node, 'body')]),
        handlers: clauses('catch_clause').map(handler),
        cleanup: clauses('finally_clause').map(lower)[0],
      };
    }),
    local_variable_declaration: (node) => {
      const [only, ...more] = node.childrenForFieldName('declarator').map(define);
      return only && more.length === 0 ? only : unknown(...(only ? [only] : []), ...more);
    },
    // A `break` to the label ends no more than this statement.
    labeled_statement: (node) => anyOf(unknown(), parts(node).slice(1)),
    return_statement: (node) => exit('return', common.inner(node)),
    throw_statement: (node) => exit('throw', common.inner(node)),
    assert_statement: (node) => assertion(common.inner(node), node.line),
    enhanced_for_statement: (node) => loop(node, field(node, 'value'), bound(variable(declaredName(node)))),
    for_statement(node) {
      const entry = field(node, 'condition');
      const rounds = loop(node, unknown(entry, ...all(node, 'update')));
      return block([...all(node, 'init'), { ...rounds, entry }]);
    },
    while_statement: (node) => ({ ...loop(node, unknown(field(node, 'condition'))), entry: field(node, 'condition') }),
    do_statement: (node) => block([loop(node, unknown()), field(node, 'condition')]),
    switch_expression: (node) =>
      anyOf(unknown(field(node, 'condition')), partsOf(node.childForFieldName('body')).map(common.block)),
    switch_label: common.nothing,
  };
}
