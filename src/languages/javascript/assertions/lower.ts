import { createLowering, indexed, prefixed, routine, type Rules, sameRule } from '../../assertions/lowering.ts';
import {
  CAUGHT,
  type IrTerm,
  type KeyedTerm,
  type Loop,
  type Routine,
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
  named,
  operation,
  unknown,
} from '../../assertions/terms.ts';
import type { TestDeclaration } from '../../syntax/declarations.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { fieldText, partsOf } from '../../syntax/reading.ts';
import { macroMadeBy, moduleLoadedBy, stringValue, unwrap, WRAPPERS } from '../expressions.ts';
import { lowerMacroTest, withMacros } from './macros.ts';
import { exportedBy, lowerExport, lowerImport } from './modules.ts';
import { bindingsOf, keyOf, parametersOf } from './patterns.ts';

export const lowering = createLowering(rules);
const { lower, field, parts, common } = lowering;

/** By the call that declares each. */
const testsWithMacros = new WeakMap<SyntaxNode, TestDeclaration>();

export function lowerFile({ root }: { root: SyntaxNode }, tests: TestDeclaration[]): Routine {
  for (const test of withMacros(root, tests)) testsWithMacros.set(test.node, test);
  return lowering.file({ root });
}

function rules(): Rules {
  const declaration = (node: SyntaxNode): IrTerm =>
    declare(fieldText(node, 'name') ?? '', node.type.includes('class') ? lowerClass(node) : lowerFunction(node));
  return {
    ...sameRule([...WRAPPERS].join(' '), common.inner),
    ...sameRule('expression_statement else_clause template_substitution jsx_expression', common.inner),
    ...sameRule('type_alias_declaration interface_declaration ambient_declaration', common.nothing),
    ...sameRule('function_signature type_arguments empty_statement', common.nothing),
    ...sameRule('identifier shorthand_property_identifier this meta_property', common.name),
    number: common.number,
    string: (node) => literal(stringValue(node)),
    regex: (node) => literal(node.text),
    template_string: lowerTemplate,
    ...sameRule('true false', common.truth),
    ...sameRule('null undefined', () => literal(null)),
    array: (node) => list(parts(node)),
    object: (node) => ({ is: 'collection', entries: partsOf(node).map(lowerProperty) }),
    spread_element: (node) => operation('...', common.inner(node)),
    // An awaited variable may hold a promise, and then is not the same thing.
    await_expression: (node) => ({
      ...(node.firstNamedChild?.type === 'identifier' ? operation('copy', common.inner(node)) : common.inner(node)),
      awaited: true,
    }),
    yield_expression: (node) => ({ ...unknown(...parts(node)), awaited: true }),
    member_expression: (node) => member(field(node, 'object'), fieldText(node, 'property') ?? ''),
    subscript_expression: lowerSubscript,
    call_expression: lowerCall,
    new_expression: (node) => call(field(node, 'constructor'), parts(node.childForFieldName('arguments')), node.line),
    binary_expression: lowerBinary,
    unary_expression: lowerUnary,
    sequence_expression: common.block,
    ternary_expression: common.branch,
    if_statement: common.branch,
    assignment_expression: (node) => assign(node.childForFieldName('left'), field(node, 'right')),
    augmented_assignment_expression: (node) => assign(node.childForFieldName('left'), unknown(field(node, 'right'))),
    update_expression: (node) => assign(node.childForFieldName('argument'), unknown()),
    ...sameRule('lexical_declaration variable_declaration', (node) => block(declarators(node))),
    ...sameRule('arrow_function function_expression generator_function method_definition', lowerFunction),
    ...sameRule('function_declaration generator_function_declaration', declaration),
    class: lowerClass,
    class_declaration: declaration,
    abstract_class_declaration: declaration,
    statement_block: (node) => block(statements(node)),
    labeled_statement: (node) => field(node, 'body'),
    for_in_statement: (node) => loop(node, field(node, 'right'), bindingsOf(node.childForFieldName('left'))),
    for_statement(node) {
      const entry = field(node, 'condition');
      return block([field(node, 'initializer'), { ...loop(node, unknown(entry, field(node, 'increment'))), entry }]);
    },
    while_statement: (node) => loop(node, field(node, 'condition')),
    do_statement: (node) => loop(node, unknown(field(node, 'condition'))),
    switch_statement: (node) => anyOf(field(node, 'value'), partsOf(node.childForFieldName('body')).map(common.block)),
    try_statement: lowerTry,
    return_statement: (node) => exit('return', common.inner(node)),
    throw_statement: (node) => exit('throw', common.inner(node)),
    break_statement: () => exit('break'),
    continue_statement: () => exit('break'),
    import_statement: lowerImport,
    export_statement: (node) => lowerExport(node, lower),
  };
}

/** A declaration of several variables is several statements of the block, so that they live as long as it does. */
function statements(node: SyntaxNode): IrTerm[] {
  return partsOf(node).flatMap((child) => (child.type === 'lexical_declaration' ? declarators(child) : lower(child)));
}

function declarators(node: SyntaxNode): IrTerm[] {
  const scope = node.type === 'lexical_declaration' ? 'block' : 'function';
  return partsOf(node).map((declarator) => {
    const value = declarator.childForFieldName('value') ? field(declarator, 'value') : unknown();
    return assignment(bindingsOf(declarator.childForFieldName('name')), value, scope);
  });
}

function lowerTemplate(node: SyntaxNode): IrTerm {
  if (!node.text.includes('${')) return literal(stringValue(node));
  return operation(
    '+',
    ...partsOf(node).map((part) =>
      part.type === 'template_substitution' ? call(named('String'), [lower(part)], part.line) : literal(part.text),
    ),
  );
}

function lowerProperty(node: SyntaxNode): KeyedTerm {
  if (node.type === 'pair') return { key: keyOf(node), value: field(node, 'value') };
  return { key: node.type === 'method_definition' ? keyOf(node) : node.text, value: lower(node) };
}

function lowerSubscript(node: SyntaxNode): IrTerm {
  const [object, index] = [field(node, 'object'), field(node, 'index')];

  return index.is !== 'literal' && object.is === 'name' && /^(assert|t)$/.test(object.name)
    ? member(object, 'matches')
    : indexed(object, index);
}

function lowerCall(node: SyntaxNode): IrTerm {
  const specifier = moduleLoadedBy(node);
  if (specifier !== undefined) return imported(specifier);
  const test = testsWithMacros.get(node);
  if (test) return lowerMacroTest(test, lowering);
  const macro = macroMadeBy(node);
  if (macro) return lower(macro);
  const list = node.childForFieldName('arguments');
  return call(
    field(node, 'function'),
    list?.type === 'arguments' ? parts(list) : [lower(list)],
    list?.line ?? node.line,
  );
}

function lowerBinary(node: SyntaxNode): IrTerm {
  const term = common.binary(node);
  if (term.is !== 'operation' || term.operator !== '+') return term;
  const [printed, ...others] = term.operands.filter((operand) => operand.is !== 'literal' || operand.value !== '');
  return printed && others.length === 0 ? call(named('String'), [printed], node.line) : term;
}

function lowerUnary(node: SyntaxNode): IrTerm {
  const [operator = '', operand] = [fieldText(node, 'operator'), field(node, 'argument')];

  if (operator === 'delete') return { is: 'store', target: operand, value: unknown() };
  return operator === 'void' ? block([operand, literal(null)]) : prefixed(operator, operand);
}

function assign(written: SyntaxNode | null, value: IrTerm): IrTerm {
  if (!written) return value;
  const target = unwrap(written);
  const exported = exportedBy(target);
  if (exported) return declare(exported, value);
  if (target.type === 'member_expression' || target.type === 'subscript_expression')
    return { is: 'store', target: lower(target), value };
  return assignment(bindingsOf(target), value);
}

function lowerFunction(node: SyntaxNode): Routine {
  const body = node.childForFieldName('body');
  return routine(
    node,
    body?.type === 'statement_block' ? lower(body) : exit('return', lower(body)),
    parametersOf(node),
  );
}

function lowerClass(node: SyntaxNode): IrTerm {
  const heritage = partsOf(node).find(({ type }) => type === 'class_heritage')?.firstNamedChild;
  const body = node.childForFieldName('body') ?? node;
  const members = partsOf(body).map((part) =>
    declare(keyOf(part), part.type === 'method_definition' ? lower(part) : field(part, 'value')),
  );
  const base = heritage?.type === 'extends_clause' ? heritage.firstNamedChild : heritage;
  return { is: 'class', bases: base ? [lower(base)] : [], body: routine(body, block(members)) };
}

function loop(node: SyntaxNode, over: IrTerm, bindings = bound('')): Loop {
  return lowering.loop(node, over, bindings);
}

function lowerTry(node: SyntaxNode): IrTerm {
  const [handler, finalizer] = [node.childForFieldName('handler'), node.childForFieldName('finalizer')];
  const caught = assignment(bindingsOf(handler?.childForFieldName('parameter')), named(CAUGHT), 'block');
  return {
    is: 'try',
    body: field(node, 'body'),
    handlers: handler ? [{ catchesFailures: true, body: block([caught, field(handler, 'body')]) }] : [],
    cleanup: finalizer ? field(finalizer, 'body') : undefined,
  };
}
