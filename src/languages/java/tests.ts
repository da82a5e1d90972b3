// JUnit 3, 4 and 5, TestNG and jqwik.
import { checkNesting } from '../limits.ts';
import { declareTest, type TestDeclaration } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, partsOf } from '../syntax/reading.ts';
import { annotationOf, annotationsOf, hasModifier, membersOf } from './modifiers.ts';
import { CLASSES } from './nodes.ts';
import { skipFinder } from './skips.ts';

const TEST = /^(Test|TestFactory|TestTemplate|Theory)$/;
/** Such as `@ParameterizedTest`, or a project's own `@DatabaseTest`. */
const KIND_OF_TEST = /^(?!Before|After)\w*(?<!For|In|By)Test$/;
const JQWIK = /^(Property|Example)$/;

export function findTests(root: SyntaxNode): TestDeclaration[] {
  if (!/@[\w.]*(Test|Theory)|\bvoid\s+test|\bjqwik\b/.test(root.tree.text)) return [];
  const skipsOf = skipFinder(root);
  const testsIn = (type: SyntaxNode, outer: SyntaxNode[]): TestDeclaration[] => {
    const classes = [...outer, type];
    checkNesting(classes.length);
    const suites = classes.map((node) => ({ name: declaredName(node) ?? '', node }));
    const members = membersOf(type.childForFieldName('body'));
    const tests = new Set(testsAmong(members, type));
    return members.flatMap((node) => {
      if (CLASSES.includes(node.type)) return isCollected(node) ? testsIn(node, classes) : [];
      if (!tests.has(node)) return [];
      return declareTest({
        name: declaredName(node) ?? '',
        suites,
        node,
        callback: node,
        skips: skipsOf(node, classes),
      });
    });
  };
  return partsOf(root).flatMap((node) => (CLASSES.includes(node.type) ? testsIn(node, []) : []));
}

/** No runner looks into an inner class that lacks an annotation such as `@Nested`. */
function isCollected(member: SyntaxNode): boolean {
  if (hasModifier(member, 'private')) return false;
  if (member.type !== 'class_declaration' || hasModifier(member, 'static') || hasModifier(member, 'abstract'))
    return true;
  const isExtended = new RegExp(`\\bextends\\s+${declaredName(member)?.replaceAll('$', '\\$')}\\b`);
  return annotationOf(member, /Nested|^Group$/) !== undefined || isExtended.test(member.tree.text);
}

function testsAmong(members: SyntaxNode[], type: SyntaxNode): SyntaxNode[] {
  const methods = members.filter(
    (node) =>
      node.type === 'method_declaration' &&
      node.childForFieldName('body') &&
      !hasModifier(node, 'private') &&
      !hasModifier(node, 'static'),
  );
  const annotated = methods.filter(isAnnotatedAsTest);
  const exposed = methods.filter((node) => hasModifier(node, 'public') && fieldText(node, 'type') === 'void');
  // TestNG's annotation on a class.
  if (annotationOf(type, /^Test$/))
    return [...annotated, ...exposed.filter((node) => !annotationOf(node, /^(Before|After|DataProvider|Override)/))];
  return annotated.length === 0 && extendsTestCase(type) ? exposed.filter(isNamedAsTest) : annotated;
}

function isAnnotatedAsTest(method: SyntaxNode): boolean {
  return annotationsOf(method).some(
    ({ name }) =>
      TEST.test(name) ||
      (KIND_OF_TEST.test(name) && fieldText(method, 'type') === 'void') ||
      (JQWIK.test(name) && method.tree.text.includes('net.jqwik')),
  );
}

/** A base class from another file is judged by its name. */
function extendsTestCase(type: SyntaxNode): boolean {
  return /Test/.test(fieldText(type, 'superclass') ?? '') && !annotationOf(type, /^RunWith$/);
}

function isNamedAsTest(method: SyntaxNode): boolean {
  return /^test/.test(declaredName(method) ?? '') && partsOf(method.childForFieldName('parameters')).length === 0;
}
