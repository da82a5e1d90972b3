import {
  assigned,
  createLowering,
  type Lowering,
  namesIn,
  prefixed,
  routine,
  type Rules,
  sameRule,
} from '../../assertions/lowering.ts';
import {
  CAUGHT,
  type Handler,
  type IrTerm,
  type Routine,
  anyOf,
  assignment,
  block,
  call,
  exit,
  list,
  literal,
  member,
  named,
  operation,
  under,
  unknown,
} from '../../assertions/terms.ts';
import type { TestDeclaration } from '../../syntax/declarations.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { declaredName, fieldText, lastNameIn, partsOf } from '../../syntax/reading.ts';
import { lowerFunction, lowerImport, lowerType } from './definitions.ts';

const OPERATORS = /^(===?|!==?|&&|\|\||[<>]=?|[-+*/%])$/;

export function lowerFile({ root }: { root: SyntaxNode }, tests: TestDeclaration[]): Routine {
  const bodies = new Set(tests.map(({ callback }) => callback));
  // Naming a method that takes no arguments calls it.
  const bare = new Set(
    root
      .descendantsOfType('function_definition')
      .filter((node) => !node.childForFieldName('parameters'))
      .map(declaredName),
  );
  const lowering: Lowering = createLowering(() => ({
    ...statementRules(lowering),
    ...callRules(lowering, bodies, bare),
  }));
  return lowering.file({ root });
}

function callRules(lowering: Lowering, bodies: Set<SyntaxNode | undefined>, bare: Set<string | undefined>): Rules {
  const { lower, field, parts, common } = lowering;
  /** A block that is passed on may run later, or never. */
  const argument = (node: SyntaxNode | null): IrTerm => {
    if (!node || !(bodies.has(node) || /^((indented_)?block|colon_argument)$/.test(node.type))) return lower(node);
    const body = node.type === 'arguments' ? common.block(node) : lower(node);
    const [only, ...rest] = body.is === 'block' ? body.statements : [body];
    return only?.is === 'function' && rest.length === 0
      ? { ...only, start: node.startIndex }
      : routine(node, exit('return', body));
  };
  return {
    identifier(node) {
      if (node.text === 'Nil') return list([]);
      return bare.has(node.text) ? call(named(node.text), [], node.line) : named(node.text);
    },
    call_expression(node) {
      const [callee, given] = [node.childForFieldName('function'), node.childForFieldName('arguments')];
      if (given?.type === 'arguments' && !bodies.has(given)) {
        const args = partsOf(given).map((one) =>
          one.type === 'assignment_expression'
            ? { key: fieldText(one, 'left'), value: field(one, 'right') }
            : { value: lower(one) },
        );
        return { is: 'call', callee: lower(callee), args, line: node.line };
      }
      return call(
        lower(callee),
        [/^assert(True)?$/.test(lastNameIn(callee) ?? '') ? lower(given) : argument(given)],
        node.line,
      );
    },
    infix_expression(node) {
      const [operator = '', right] = [fieldText(node, 'operator'), node.childrenForFieldName('right').at(-1) ?? null];
      const isSentence = /^(should|must)/.test(fieldText(node.childForFieldName('left'), 'operator') ?? '');
      if (OPERATORS.test(operator) && !isSentence && !bodies.has(right ?? node))
        return operation(operator.slice(0, 2), field(node, 'left'), lower(right));
      if (/^[-+*:]+=$/.test(operator)) return assigned(field(node, 'left'), unknown(lower(right)));
      return call(member(field(node, 'left'), operator), [argument(right)], node.line);
    },
    postfix_expression: (node) => call(member(common.inner(node), node.lastNamedChild?.text ?? ''), [], node.line),
    // A member without arguments may be a method, or an extension, of any value.
    field_expression(node) {
      const owner = field(node, 'value');
      return member(owner.is === 'literal' ? unknown(owner) : owner, fieldText(node, 'field') ?? '');
    },
    instance_expression: (node) =>
      unknown(
        ...partsOf(node).flatMap((part) =>
          /^(arguments|template_body)$/.test(part.type) ? [block([...parts(part), unknown()])] : [],
        ),
      ),
    colon_argument: common.block,
  };
}

function statementRules(lowering: Lowering): Rules {
  const { lower, field, parts, common } = lowering;
  const define = (pattern: SyntaxNode | null | undefined, value: IrTerm): IrTerm =>
    assignment(namesIn(pattern), value, 'block');
  const arm = (node: SyntaxNode, value = unknown()): IrTerm =>
    block([
      define(node.childForFieldName('pattern'), value),
      ...node
        .childrenForFieldName('body')
        .filter(({ isNamed }) => isNamed)
        .map(lower),
    ]);
  const arms = (cases: SyntaxNode | null): IrTerm[] => partsOf(cases).map((one) => arm(one));
  const handler = (node: SyntaxNode): Handler => ({
    catchesFailures: /^\w+$|\b(Throwable|Exception|NonFatal|AssertionError|TestFailedException)\b/.test(
      fieldText(node, 'pattern') ?? '',
    ),
    body: arm(node, named(CAUGHT)),
  });
  return {
    ...sameRule('block indented_block template_body finally_clause', common.block),
    ...sameRule('parenthesized_expression ascription_expression', common.inner),
    ...sameRule('integer_literal floating_point_literal', common.number),
    ...sameRule('string character_literal', (node) => literal(node.text.replace(/^["']+|["']+$/g, ''))),
    ...sameRule('null_literal unit', () => literal(null)),
    ...sameRule('class_definition object_definition trait_definition package_object', (node) =>
      lowerType(lowering, node),
    ),
    package_clause: (node) => field(node, 'body'),
    import_declaration: lowerImport,
    function_definition: (node) => lowerFunction(lowering, node),
    boolean_literal: common.truth,
    tuple_expression: (node) => list(parts(node)),
    generic_function: (node) => field(node, 'function'),
    prefix_expression: (node) => prefixed(node.text.charAt(0), common.inner(node)),
    ...sameRule('val_definition var_definition', (node) =>
      define(node.childForFieldName('pattern'), field(node, 'value')),
    ),
    assignment_expression: (node) => assigned(field(node, 'left'), field(node, 'right')),
    lambda_expression(node) {
      const [first, ...body] = partsOf(node);
      const names = first?.type === 'bindings' ? partsOf(first) : [first];
      return routine(
        node,
        exit('return', block(body.map(lower))),
        names.flatMap((name, at) => under(at, namesIn(name))),
      );
    },
    case_block: (node) => routine(node, anyOf(unknown(), arms(node))),
    match_expression: (node) => anyOf(unknown(field(node, 'value')), arms(node.childForFieldName('body'))),
    if_expression: common.branch,
    while_expression: (node) => lowering.loop(node, field(node, 'condition')),
    for_expression(node) {
      const enumerators = partsOf(partsOf(node).find(({ type }) => type === 'enumerators'));
      const steps = enumerators.map((step) => define(step.firstNamedChild, unknown(...parts(step).slice(1))));
      const [, entry] = parts(enumerators[0]);
      return block([...steps, { is: 'loop', over: unknown(), entry, bindings: [], body: lower(partsOf(node).at(-1)) }]);
    },
    try_expression(node) {
      const clause = (wanted: string): SyntaxNode | undefined => partsOf(node).find(({ type }) => type === wanted);
      const cases = partsOf(clause('catch_clause')).flatMap((part) =>
        part.type === 'case_clause' ? part : partsOf(part),
      );
      return {
        is: 'try',
        body: field(node, 'body'),
        handlers: cases.map(handler),
        cleanup: lower(clause('finally_clause')),
      };
    },
    throw_expression: (node) => exit('throw', common.inner(node)),
    return_expression: (node) => exit('return', common.inner(node)),
  };
}
