import {
  assigned,
  createLowering,
  indexed,
  type Lowering,
  prefixed,
  routine,
  type Rules,
  sameRule,
} from '../../assertions/lowering.ts';
import {
  type IrTerm,
  type Loop,
  type PatternName,
  type Routine,
  anyOf,
  assertion,
  assignment,
  block,
  branch,
  call,
  declare,
  exit,
  list,
  literal,
  member,
  named,
  operation,
  unknown,
} from '../../assertions/terms.ts';
import type { TestDeclaration } from '../../syntax/declarations.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import { declaredName, fieldText, partsOf } from '../../syntax/reading.ts';
import { findTestCode } from '../tests.ts';
import { bindingsOf, importOf, lowerFunction, lowerModule, lowerUse, parametersOf } from './items.ts';
import { type LowerList, lowerMacro, lowerMacroDefinition, lowerMacroTest } from './macros.ts';

/** In a source file only the test code is lowered: production code is never a helper. */
export function lowerFile(
  { root, syntax }: { root: SyntaxNode; syntax: Syntax },
  tests: TestDeclaration[],
  isTestFile: boolean,
): Routine {
  const testCode = new Set(isTestFile ? [root] : findTestCode(root, tests));
  const { lower } = loweringFor(syntax, tests);
  const items = (body: SyntaxNode): IrTerm =>
    block(
      partsOf(body).flatMap((item) => {
        if (item.type === 'use_declaration' || testCode.has(item) || testCode.has(body)) return lower(item);
        return item.type === 'mod_item' ? lowerModule(item, items) : [];
      }),
    );
  return routine(root, items(root));
}

/** `host` is the macro whose arguments are being lowered, and gives them their place in the file. */
function loweringFor(syntax: Syntax, tests: TestDeclaration[]): { lower(node: SyntaxNode): IrTerm } {
  let host: SyntaxNode | undefined;
  const lowerList: LowerList = (text, macro) => {
    const root = syntax.parse(`fn f() { f(${text}\n) }`, 'rs');
    if (root.hasError) return undefined;
    const outer = host;
    host ??= macro;
    const terms = lowering.parts(root.descendantsOfType('arguments')[0]);
    host = outer;
    return terms;
  };
  const testsByNode = new Map(tests.map((test) => [test.node, test]));
  const lowering: Lowering = createLowering(() => ({
    ...rules(lowering, lowerList, (node) => host ?? node),
    macro_invocation(node) {
      const test = testsByNode.get(node);
      return test ? lowerMacroTest(test, lowerList) : lowerMacro(node, lowerList, (host ?? node).line);
    },
  }));
  return lowering;
}

function rules(lowering: Lowering, lowerList: LowerList, placeOf: (node: SyntaxNode) => SyntaxNode): Rules {
  const { field, parts, common } = lowering;
  const patternOf = (node: SyntaxNode): PatternName[] => bindingsOf(node.childForFieldName('pattern'));
  const matched = (node: SyntaxNode, value: IrTerm): IrTerm => assignment(patternOf(node), value, 'block');
  const loop = (node: SyntaxNode, over: IrTerm): Loop => lowering.loop(node, over, patternOf(node));
  return {
    ...sameRule('parenthesized_expression await_expression else_clause async_block unsafe_block', common.inner),
    ...sameRule('block declaration_list', common.block),
    ...sameRule(
      'attribute_item inner_attribute_item struct_item enum_item type_item empty_statement label',
      common.nothing,
    ),
    ...sameRule('identifier self', common.name),
    ...sameRule('integer_literal float_literal', common.number),
    ...sameRule('string_literal raw_string_literal char_literal', (node) =>
      literal(node.text.replace(/^\w*#*["']|["']#*$/g, '')),
    ),
    ...sameRule('array_expression tuple_expression', (node) => list(parts(node))),
    ...sameRule('break_expression continue_expression', () => exit('break')),
    ...sameRule('impl_item trait_item', (node) => field(node, 'body')),
    ...sameRule('const_item static_item', (node) => declare(declaredName(node) ?? '', field(node, 'value'))),
    ...sameRule('reference_expression type_cast_expression', (node) => field(node, 'value')),
    expression_statement: (node) =>
      node.text.endsWith(';') ? block([common.inner(node), literal(null)]) : common.inner(node),
    boolean_literal: common.truth,
    unit_expression: () => literal(null),
    generic_function: (node) => field(node, 'function'),
    scoped_identifier(node) {
      const [path = '', name = ''] = [fieldText(node, 'path'), declaredName(node)];
      if (/^(self|super)(::super)*$/.test(path)) return named(name);
      return /^crate\b/.test(path) ? importOf(node.text) : member(field(node, 'path'), name);
    },
    field_expression: (node) => member(field(node, 'value'), fieldText(node, 'field') ?? ''),
    index_expression: (node) => indexed(...(parts(node) as [IrTerm, IrTerm])),
    call_expression: (node) =>
      call(field(node, 'function'), parts(node.childForFieldName('arguments')), placeOf(node).line),
    macro_definition: lowerMacroDefinition,
    try_expression: (node) => call(member(common.inner(node), 'unwrap'), [], placeOf(node).line),
    binary_expression: common.binary,
    unary_expression: (node) => prefixed(node.text.charAt(0), common.inner(node)),
    assignment_expression: (node) => assigned(field(node, 'left'), field(node, 'right')),
    compound_assignment_expr: (node) => assigned(field(node, 'left'), unknown(field(node, 'right'))),
    let_declaration(node) {
      const value = node.childForFieldName('value') ? field(node, 'value') : unknown();
      if (node.childForFieldName('alternative'))
        return branch(operation('!', operation('matches', matched(node, value))), field(node, 'alternative'));
      const isMutable = /\bmut\b/.test(node.text.slice(0, node.text.indexOf('=')));
      return matched(node, isMutable && value.is !== 'function' ? unknown(value) : value);
    },
    let_condition: (node) => operation('matches', matched(node, unknown(field(node, 'value')))),
    if_expression: common.branch,
    match_expression: (node) =>
      anyOf(
        unknown(field(node, 'value')),
        partsOf(node.childForFieldName('body')).map((arm) => block([matched(arm, unknown()), field(arm, 'value')])),
      ),
    for_expression(node) {
      const range = node.childForFieldName('value');
      const isRange = range?.type === 'range_expression' && range.children.length === 3;
      const entry = isRange ? operation(range.children[1]?.text === '..' ? '<' : '<=', ...parts(range)) : undefined;
      return { ...loop(node, field(node, 'value')), entry };
    },
    while_expression: (node) => loop(node, field(node, 'condition')),
    loop_expression: (node) => loop(node, unknown()),
    return_expression(node) {
      const fails = node.text.startsWith('return Err(') ? [assertion(literal(false), placeOf(node).line)] : [];
      return block([...fails, exit('return', common.inner(node))]);
    },
    closure_expression: (node) => routine(placeOf(node), exit('return', field(node, 'body')), parametersOf(node)),
    function_item: (node) => lowerFunction(lowering, node),
    mod_item: (node) => lowerModule(node, common.block),
    use_declaration: lowerUse,
  };
}
