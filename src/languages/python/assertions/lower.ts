import { createLowering, type Rules, sameRule } from '../../assertions/lowering.ts';
import {
  CAUGHT,
  type Handler,
  type IrTerm,
  anyOf,
  assertion,
  assignment,
  block,
  branch,
  declare,
  exit,
  literal,
  named,
  operation,
  unknown,
} from '../../assertions/terms.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { partsOf } from '../../syntax/reading.ts';
import { lowerDefinition, lowerImport } from './definitions.ts';
import { bindingsOf, expressionRules } from './expressions.ts';

export const lowering = createLowering(rules);
const { lower, field, parts, common } = lowering;

function rules(): Rules {
  return {
    ...expressionRules(lowering),
    ...sameRule('pass_statement global_statement nonlocal_statement future_import_statement', common.nothing),
    ...sameRule('import_statement import_from_statement', lowerImport),
    ...sameRule('function_definition class_definition', (node) => lowerDefinition(lowering, node)),
    ...sameRule('break_statement continue_statement', () => exit('break')),
    ...sameRule('block else_clause finally_clause', common.block),
    expression_statement: (node) =>
      node.firstNamedChild === node.lastNamedChild ? common.inner(node) : common.block(node),
    decorated_definition(node) {
      const decorators = partsOf(node).filter(({ type }) => type === 'decorator');
      return lowerDefinition(lowering, node.childForFieldName('definition') ?? node, decorators);
    },
    assignment: (node) =>
      assign(node.childForFieldName('left'), node.childForFieldName('right') ? field(node, 'right') : unknown()),
    augmented_assignment: (node) =>
      assign(node.childForFieldName('left'), unknown(field(node, 'left'), field(node, 'right'))),
    delete_statement: (node) => block(parts(node).map((target) => ({ is: 'store', target, value: unknown() }))),
    assert_statement(node) {
      const [claim] = partsOf(node);
      // A generator is true without ever being run.
      if (claim?.type === 'generator_expression') return assertion(literal(true), node.line);
      return assertion(claim?.type === 'tuple' ? operation('tuple', ...parts(claim)) : lower(claim), node.line);
    },
    return_statement: (node) => exit('return', common.inner(node)),
    raise_statement: (node) => exit('throw', partsOf(node).length > 0 ? common.inner(node) : named(CAUGHT)),
    if_statement: (node) => lowerBranches([node, ...node.childrenForFieldName('alternative')]) as IrTerm,
    for_statement: (node) => lowerLoop(node, field(node, 'right')),
    while_statement: (node) => lowerLoop(node, field(node, 'condition')),
    match_statement: (node) =>
      anyOf(
        field(node, 'subject'),
        partsOf(node.childForFieldName('body')).map((arm) => field(arm, 'consequence')),
      ),
    try_statement: lowerTry,
    with_statement: lowerWith,
  };
}

function assign(target: SyntaxNode | null, value: IrTerm): IrTerm {
  const bindings = bindingsOf(target);
  if (!target || bindings.length === 0) return { is: 'store', target: lower(target), value };
  return assignment(bindings, value, isOuter(target) ? undefined : 'function');
}

function isOuter(target: SyntaxNode): boolean {
  const owner = target.closest('function_definition');
  if (!owner || !/\b(nonlocal|global)\s/.test(owner.text)) return false;
  const claims = partsOf(owner.childForFieldName('body')).filter(({ type }) =>
    /^(nonlocal|global)_statement$/.test(type),
  );
  return claims.flatMap(partsOf).some(({ text }) => text === target.text);
}

function lowerBranches([first, ...rest]: SyntaxNode[]): IrTerm | undefined {
  if (!first || first.type === 'else_clause') return first && lower(first);
  return branch(field(first, 'condition'), field(first, 'consequence'), lowerBranches(rest));
}

function lowerLoop(node: SyntaxNode, over: IrTerm): IrTerm {
  const loop = lowering.loop(node, over, bindingsOf(node.childForFieldName('left')));
  const otherwise = node.childForFieldName('alternative');
  return otherwise ? block([loop, branch(operation('matches', unknown()), lower(otherwise))]) : loop;
}

function lowerTry(node: SyntaxNode): IrTerm {
  const clauses = partsOf(node);
  const clause = (wanted: string): IrTerm | undefined => clauses.filter(({ type }) => type === wanted).map(lower)[0];
  const handlers = clauses.filter(({ type }) => type.startsWith('except')).map(lowerHandler);
  return {
    is: 'try',
    body: field(node, 'body'),
    handlers,
    otherwise: clause('else_clause'),
    cleanup: clause('finally_clause'),
  };
}

function lowerHandler(clause: SyntaxNode): Handler {
  const pieces = partsOf(clause);
  const heading = pieces
    .slice(0, -1)
    .map(({ text }) => text)
    .join(' as ');
  const alias = /\bas\s+(\w+)$/.exec(heading)?.[1] ?? '';
  return {
    catchesFailures: heading === '' || /(?<![\w.])(AssertionError|(Base)?Exception)\b/.test(heading),
    body: block([declare(alias, named(CAUGHT)), lower(pieces.at(-1))]),
  };
}

function lowerWith(node: SyntaxNode): IrTerm {
  const items = partsOf(partsOf(node)[0]).map((item) => item.childForFieldName('value'));
  return items.reduceRight(
    (body, item): IrTerm => {
      const isNamed = item?.type === 'as_pattern';
      return {
        is: 'with',
        context: isNamed ? common.inner(item) : lower(item),
        bindings: bindingsOf(isNamed ? item.childForFieldName('alias') : null),
        body,
      };
    },
    field(node, 'body'),
  );
}
