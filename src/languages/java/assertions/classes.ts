// Imports, classes and their members.
import { groupBy } from '../../../system/collections.ts';
import { routine, type Rules, sameRule } from '../../assertions/lowering.ts';
import {
  type IrTerm,
  type PatternName,
  type Routine,
  WILDCARD,
  anyOf,
  block,
  bound,
  call,
  declare,
  imported,
  member,
  named,
  under,
  unknown,
} from '../../assertions/terms.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { declaredName, fieldText, partsOf } from '../../syntax/reading.ts';
import { impliedImports, readImport } from '../imports.ts';
import { annotationOf, elementOf, hasModifier, membersOf } from '../modifiers.ts';
import { CLASSES, CONSTRUCTORS } from '../nodes.ts';
import type { JavaLowering } from './lowering.ts';

/** What holds a method that a subclass writes. */
export const ABSTRACT = '<abstract>';
/** Calls that stand for the `expected` and the `timeout` of `@Test`. */
export const [EXPECTS_ERROR, HAS_TIMEOUT] = ['<expected>', '<timeout>'];

export function classRules(lowering: JavaLowering): Rules {
  return {
    ...sameRule('package_declaration module_declaration annotation_type_declaration', lowering.common.nothing),
    ...sameRule(CLASSES.join(' '), (node) => {
      const inherited = partsOf(node).filter(({ type }) =>
        /^(superclass|super_interfaces|extends_interfaces)$/.test(type),
      );
      const bases = inherited.flatMap(partsOf).flatMap((part) => (part.type === 'type_list' ? partsOf(part) : part));
      return declare(declaredName(node) ?? '', lowerClass(lowering, node.childForFieldName('body') ?? node, bases));
    }),
    import_declaration: lowerImport,
  };
}

const importedClass = (from: string, name: string): IrTerm => imported(`${from}.${name}`, { from, name });

export function lowerImpliedImports(root: SyntaxNode): IrTerm[] {
  const { packages, names } = impliedImports(root);
  return names.map((name) => declare(name, importedClass(packages, name)));
}

function lowerImport({ text }: SyntaxNode): IrTerm {
  const { path, isWildcard } = readImport(text);
  const value = qualified(path);
  return value ? declare(isWildcard ? WILDCARD : path.replace(/.*\./, ''), value) : block([]);
}

/** For a name that opens with a package: the class, and then any members. */
export function qualified(path: string): IrTerm | undefined {
  const names = path.split('.');
  const at = names.findIndex((name) => /^\p{Lu}/u.test(name));
  if (at < 1) return undefined;
  return names
    .slice(at + 1)
    .reduce((of, name) => member(of, name), importedClass(names.slice(0, at).join('.'), names[at] ?? ''));
}

export function lowerType(type: SyntaxNode | null | undefined): IrTerm {
  const path = type?.text.replace(/<.*>|\s/gs, '') ?? '';
  const [first = '', ...rest] = path.split('.');
  return qualified(path) ?? rest.reduce((of, name) => member(of, name), named(first));
}

export function lowerClass(lowering: JavaLowering, body: SyntaxNode, types: SyntaxNode[]): IrTerm {
  const bases = types.map(lowerType);
  const members = membersOf(body);
  const methods = members.filter(({ type }) => type === 'method_declaration' || CONSTRUCTORS.includes(type));
  const byName = groupBy(methods, (node) =>
    CONSTRUCTORS.includes(node.type) ? 'constructor' : (declaredName(node) ?? ''),
  );
  const statements = [
    ...bases.map((base) => declare(WILDCARD, base)),
    ...members.flatMap((node) => lowerMember(lowering, node)),
    ...[...byName].flatMap(([name, overloads]) => lowerOverloads(lowering, name, overloads)),
  ];
  return { is: 'class', bases, body: routine(body, block(statements)) };
}

function lowerMember(lowering: JavaLowering, node: SyntaxNode): IrTerm[] {
  if (CLASSES.includes(node.type)) return [lowering.lower(node)];
  const hook = annotationOf(node, /^(Before|After)/)?.name.replace(/(?<=Before|After).*/, '');
  if (hook) return [declare(`@${hook} ${declaredName(node)}`, named(declaredName(node) ?? ''))];
  return node
    .childrenForFieldName('declarator')
    .map((declarator) => declare(lowering.variable(declaredName(declarator)), fieldValue(lowering, node, declarator)));
}

/** A framework fills a field that has no value, and reflection may change any that is not final. */
function fieldValue({ lower }: JavaLowering, field: SyntaxNode, declarator: SyntaxNode): IrTerm {
  if (annotationOf(field, /^(Mock|Mock(ito)?Bean|InjectMock)$/)) return call(named('mock'), [], field.line);
  const [type, written] = [field.childForFieldName('type'), declarator.childForFieldName('value')];
  if (!written)
    return /type_identifier$|^generic_type$/.test(type?.type ?? '') ? call(lowerType(type), [], field.line) : unknown();
  const value = lower(written);
  const isSettled = value.is === 'literal' || value.is === 'operation';
  return isSettled && !hasModifier(field, 'final') ? unknown(value) : value;
}

/** Types are not read, so a call may be to any of a helper's overloads. */
function lowerOverloads(lowering: JavaLowering, name: string, overloads: SyntaxNode[]): IrTerm[] {
  const written = overloads.filter((node) => node.childForFieldName('body'));
  const tests = written.length > 1 ? written.filter((node) => lowering.tests.has(node)) : [];
  const helpers = written.filter((node) => !tests.includes(node)).map((node) => lowerMethod(lowering, node));
  const [only = member(named(ABSTRACT), name), second] = helpers;
  return [declare(name, second ? merged(helpers) : only), ...tests.map((node) => lowerMethod(lowering, node))];
}

function merged(overloads: Routine[]): Routine {
  const slots = new Set(overloads.flatMap(({ parameters }) => parameters.map(({ path }) => path[0] ?? '')));
  const arms = overloads.map(({ parameters, body }) =>
    block([...parameters.map(({ name, path }) => declare(name, named(`<argument ${path[0]}>`))), body]),
  );
  return {
    is: 'function',
    start: overloads[0]?.start ?? 0,
    parameters: [...slots].flatMap((slot) => under(slot, bound(`<argument ${slot}>`))),
    body: anyOf(unknown(), arms),
  };
}

function lowerMethod(lowering: JavaLowering, node: SyntaxNode): Routine {
  const test = annotationOf(node, /^Test$/);
  const expected = elementOf(test, 'expected') ?? elementOf(test, 'expectedExceptions');
  const hasTimeout = elementOf(test, 'timeout') ?? elementOf(test, 'timeOut');
  const own = lowering.field(node, 'body');
  const body = hasTimeout ? block([call(named(HAS_TIMEOUT), [], node.line), own]) : own;
  const context = call(named(EXPECTS_ERROR), [], node.line);
  return routine(node, expected ? { is: 'with', context, bindings: [], body } : body, parametersOf(lowering, node));
}

export function parametersOf({ variable }: JavaLowering, fn: SyntaxNode): PatternName[] {
  const list = fn.childForFieldName('parameters');
  return (list?.type === 'identifier' ? [list] : partsOf(list)).flatMap((parameter, at) =>
    parameter.type === 'spread_parameter'
      ? under('...', bound(variable(fieldText(parameter.lastNamedChild, 'name'))))
      : under(at, bound(variable(declaredName(parameter) ?? parameter.text))),
  );
}
