import {
  assigned,
  createLowering,
  indexed,
  prefixed,
  routine,
  type Rules,
  sameRule,
} from '../../assertions/lowering.ts';
import {
  CONTEXT,
  type IrTerm,
  type KeyedTerm,
  type PatternName,
  type Routine,
  WILDCARD,
  anyOf,
  assignment,
  block,
  bound,
  call,
  declare,
  exit,
  imported,
  list,
  literal,
  member,
  methodName,
  named,
  operation,
  under,
  unknown,
} from '../../assertions/terms.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { declaredName, fieldText, partsOf } from '../../syntax/reading.ts';
import { lowerStatements } from './recover.ts';

export const lowering = createLowering(rules);
const { lower, field, parts, loop, common } = lowering;

/** Without types, only its name tells an error from another value that may be nil. */
const ERROR = /^(err\w*|\w+Err(or)?|e|r|recover\(\))$/;

function rules(): Rules {
  return {
    ...sameRule(
      'expression_statement parenthesized_expression literal_element go_statement defer_statement',
      common.inner,
    ),
    ...sameRule('import_declaration import_spec_list var_declaration var_spec_list const_declaration', common.block),
    ...sameRule('package_clause type_declaration empty_statement label_name', common.nothing),
    ...sameRule('int_literal float_literal', common.number),
    ...sameRule('true false', common.truth),
    ...sameRule('interpreted_string_literal raw_string_literal rune_literal', (node) =>
      literal(node.text.slice(1, -1)),
    ),
    ...sameRule('break_statement continue_statement', () => exit('break')),
    ...sameRule('inc_statement dec_statement', (node) => assigned(common.inner(node), unknown())),
    ...sameRule('var_spec const_spec', (node) =>
      define(node.childrenForFieldName('name'), node.childForFieldName('value')),
    ),
    ...sameRule('expression_switch_statement type_switch_statement select_statement', lowerSwitch),
    block: (node) => lowerStatements(partsOf(node), lowering),
    identifier: common.name,
    nil: () => literal(null),
    import_spec: lowerImport,
    selector_expression: (node) => member(field(node, 'operand'), fieldText(node, 'field') ?? ''),
    index_expression: (node) => indexed(field(node, 'operand'), field(node, 'index')),
    variadic_argument: (node) => operation('...', common.inner(node)),
    call_expression(node) {
      const args = parts(node.childForFieldName('arguments'));
      return fieldText(node, 'function') === 'panic'
        ? exit('throw', args[0])
        : call(field(node, 'function'), args, node.line);
    },
    composite_literal: (node) => field(node, 'body'),
    literal_value: (node) => ({ is: 'collection', entries: partsOf(node).map(lowerElement) }),
    expression_list: (node) => (partsOf(node).length === 1 ? common.inner(node) : list(parts(node))),
    binary_expression: lowerBinary,
    unary_expression: lowerUnary,
    short_var_declaration: (node) => define(partsOf(node.childForFieldName('left')), node.childForFieldName('right')),
    assignment_statement: lowerAssignment,
    if_statement: (node) => block([field(node, 'initializer'), common.branch(node)]),
    for_statement: lowerLoop,
    return_statement: (node) => exit('return', partsOf(node).length > 0 ? common.inner(node) : unknown()),
    func_literal: lowerFunction,
    function_declaration: (node) => declare(declaredName(node) ?? '', lowerFunction(node)),
    method_declaration: (node) => declare(methodName(declaredName(node) ?? ''), lowerFunction(node)),
  };
}

function lowerImport(node: SyntaxNode): IrTerm {
  const specifier = fieldText(node, 'path')?.slice(1, -1) ?? '';
  const name = declaredName(node) ?? /(\w+)(?:[./]v\d+)?$/.exec(specifier)?.[1] ?? '';
  return declare(name === '.' ? WILDCARD : name, imported(specifier));
}

function lowerElement(node: SyntaxNode): KeyedTerm {
  const [key, value] = partsOf(node);
  return node.type === 'keyed_element' ? { key: key?.text, value: lower(value) } : { value: lower(node) };
}

function lowerBinary(node: SyntaxNode): IrTerm {
  const operator = fieldText(node, 'operator');
  if (fieldText(node, 'right') !== 'nil' || !ERROR.test(fieldText(node, 'left') ?? '')) return common.binary(node);
  const succeeds = operation('succeeds', field(node, 'left'));
  return operator === '==' ? succeeds : operation('!', succeeds);
}

/** Whoever has a variable's address may change it. */
function lowerUnary(node: SyntaxNode): IrTerm {
  const [operator = '', operand] = [fieldText(node, 'operator'), field(node, 'operand')];
  if (operator === '&') return operand.is === 'name' ? assigned(operand, unknown(operand)) : operand;
  return operator === '<-' || operator === '*' ? unknown(operand) : prefixed(operator, operand);
}

function bindingsOf(names: SyntaxNode[]): PatternName[] {
  return names.flatMap(({ text }, at) => (text === '_' ? [] : names.length > 1 ? under(at, bound(text)) : bound(text)));
}

/** Assigning a struct copies it, and the two may then differ. */
function copied(node: SyntaxNode | null): IrTerm {
  const value = node ? lower(node) : unknown();
  return value.is === 'name' || value.is === 'member' ? operation('copy', value) : value;
}

function define(names: SyntaxNode[], value: SyntaxNode | null): IrTerm {
  return assignment(bindingsOf(names), copied(value), 'block');
}

function lowerAssignment(node: SyntaxNode): IrTerm {
  const targets = partsOf(node.childForFieldName('left'));
  const value = copied(node.childForFieldName('right'));
  const isPlain = fieldText(node, 'operator') === '=';
  if (isPlain && targets.every(({ type }) => type === 'identifier')) return assignment(bindingsOf(targets), value);
  return block(targets.map((target, at) => assigned(lower(target), at === 0 ? unknown(value) : unknown())));
}

function lowerLoop(node: SyntaxNode): IrTerm {
  const [clause] = partsOf(node).slice(0, -1);
  if (clause?.type === 'for_clause') {
    const entry = field(clause, 'condition');
    const over = unknown(entry, field(clause, 'update'));
    return block([field(clause, 'initializer'), { ...loop(node, over), entry }]);
  }
  if (clause?.type !== 'range_clause') {
    const entry = lower(clause);
    return { ...loop(node, unknown(entry)), entry };
  }
  const bindings = partsOf(clause.childForFieldName('left')).flatMap(({ text }) => under('[]', bound(text)));
  return loop(node, field(clause, 'right'), bindings);
}

function lowerSwitch(node: SyntaxNode): IrTerm {
  const arms = partsOf(node).filter(({ type }) => type.endsWith('_case'));
  const subject = node.childForFieldName('value') ? field(node, 'value') : unknown();
  return block([field(node, 'initializer'), anyOf(unknown(subject), arms.map(common.block))]);
}

function lowerFunction(node: SyntaxNode): Routine {
  const declarations = partsOf(node.childForFieldName('parameters'));
  const slots = declarations.flatMap((declaration) => {
    const names = declaration.childrenForFieldName('name').map(({ text }) => text);
    return (names.length > 0 ? names : ['_']).map((name) => ({ name, declaration }));
  });
  const parameters = slots.flatMap(({ name, declaration }, at) =>
    under(declaration.type.startsWith('variadic') ? '...' : at, bound(name)),
  );
  const receiver = fieldText(partsOf(node.childForFieldName('receiver'))[0], 'name');
  const contexts = slots
    .filter(({ declaration }) => /^(\*(\w+\.)?[TBF]|\w+\.TB|\w+\.TestingT)$/.test(fieldText(declaration, 'type') ?? ''))
    .map(({ name }) => declare(name, named(CONTEXT)));
  const results = partsOf(node.childForFieldName('result'))
    .flatMap((result) => result.childrenForFieldName('name'))
    .map(({ text }) => declare(text, unknown()));
  return routine(node, block([...contexts, ...results, field(node, 'body')]), [
    ...parameters,
    ...(receiver ? under('this', bound(receiver)) : []),
  ]);
}
