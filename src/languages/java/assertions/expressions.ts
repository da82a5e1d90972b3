import { memoizeWeakly } from '../../../system/collections.ts';
import { assigned, indexed, prefixed, routine, type Rules, sameRule } from '../../assertions/lowering.ts';
import {
  type IrTerm,
  SUPER,
  bound,
  call,
  declare,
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
import { declaredName, fieldText, partsOf } from '../../syntax/reading.ts';
import { CONSTRUCTORS, FLOATS, INTEGERS } from '../nodes.ts';
import { lowerClass, lowerType, parametersOf, qualified } from './classes.ts';
import type { JavaLowering } from './lowering.ts';

const MAKES_LIST = /^((List|Set|Stream)\.of|Arrays\.asList|Collections\.(empty(List|Set)|singleton(List)?))$/;
const PACKAGED = /^(org|com|net|io|java|javax|jakarta|junit)(\.[a-z]\w*)+\.[A-Z]\w*$/;

const localsOf = memoizeWeakly(
  (method: SyntaxNode) =>
    new Set(method.descendantsOfType(['formal_parameter', 'variable_declarator']).map(declaredName)),
);

export function expressionRules(lowering: JavaLowering): Rules {
  const { lower, field, parts, common, variable } = lowering;
  return {
    ...sameRule([...INTEGERS, ...FLOATS].join(' '), common.number),
    ...sameRule('true false', common.truth),
    ...sameRule('string_literal character_literal', ({ text }) => literal(text.replace(/^("""|["'])([^]*)\1$/, '$2'))),
    null_literal: () => literal(null),
    identifier: ({ text }) => named(variable(text)),
    this: common.name,
    super: () => named(SUPER),
    class_literal: (node) => member(lowerType(node.firstNamedChild), 'class'),
    cast_expression: (node) => field(node, 'value'),
    binary_expression: common.binary,
    unary_expression: (node) => prefixed(fieldText(node, 'operator') ?? '', field(node, 'operand')),
    update_expression: (node) => assigned(common.inner(node), unknown()),
    assignment_expression(node) {
      const value = field(node, 'right');
      return assigned(field(node, 'left'), fieldText(node, 'operator') === '=' ? value : unknown(value));
    },
    instanceof_expression(node) {
      const [name, value] = [declaredName(node), field(node, 'left')];
      return operation('instanceof', name ? declare(variable(name), value) : value, unknown());
    },
    array_access: (node) => indexed(field(node, 'array'), field(node, 'index')),
    array_initializer: (node) => list(parts(node)),
    array_creation_expression: (node) => (node.childForFieldName('value') ? field(node, 'value') : unknown()),
    field_access: (node) => lowerField(lowering, node),
    method_invocation: (node) => lowerCall(lowering, node),
    object_creation_expression(node) {
      const [type, last] = [node.childForFieldName('type'), node.lastNamedChild];
      const made = type && last?.type === 'class_body' ? lowerClass(lowering, last, [type]) : lowerType(type);
      return call(made, parts(node.childForFieldName('arguments')), node.line);
    },
    lambda_expression(node) {
      const body = node.childForFieldName('body');
      return routine(
        node,
        body?.type === 'block' ? lower(body) : exit('return', lower(body)),
        parametersOf(lowering, node),
      );
    },
    method_reference(node) {
      const callee = calleeOf(lowering, node.firstNamedChild, node.children.at(-1)?.text ?? '');
      return routine(node, exit('return', call(callee, [named('<given>')], node.line)), under(0, bound('<given>')));
    },
  };
}

/** `this.cart` is `cart`, unless a local variable has taken that name. */
function lowerField({ field, variable }: JavaLowering, node: SyntaxNode): IrTerm {
  const name = fieldText(node, 'field') ?? '';
  if (node.childForFieldName('object')?.type !== 'this')
    return (PACKAGED.test(node.text) && qualified(node.text)) || member(field(node, 'object'), name);
  const method = node.closest(['method_declaration', ...CONSTRUCTORS]);
  return method && localsOf(method).has(name) ? member(named('this'), variable(name)) : named(variable(name));
}

function calleeOf({ lower }: JavaLowering, owner: SyntaxNode | null, name: string): IrTerm {
  if (!owner || owner.type === 'this') return named(name);
  return name === 'new' ? lowerType(owner) : member(lower(owner), name);
}

function lowerCall(lowering: JavaLowering, node: SyntaxNode): IrTerm {
  const [owner, name = ''] = [node.childForFieldName('object'), declaredName(node)];
  const given = partsOf(node.childForFieldName('arguments'));
  const isStatic = !owner || owner.type === 'identifier';
  if (isStatic && MAKES_LIST.test(`${owner?.text}.${name}`)) return list(given.map(lowering.lower));
  // The call in `when(prices.of(item))` only names the method to stub.
  const isStubbing = isStatic && /^(when|given)$/.test(name) && /^(BDD)?Mockito$/.test(owner?.text ?? 'Mockito');
  const args = given
    .map(lowering.lower)
    .map((arg) => (isStubbing && arg.is === 'call' && arg.callee.is === 'member' ? arg.callee : arg));
  return call(calleeOf(lowering, owner, name), args, node.childForFieldName('name')?.line ?? node.line);
}
