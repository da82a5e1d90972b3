import { checkNesting } from '../limits.ts';
import { declareTest, type EnclosingSuite, type TestDeclaration } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName } from '../syntax/reading.ts';
import { attributed, isOnlyForTests, itemAfter, marksTest, skipMarkers } from './attributes.ts';
import { readMacroDefinition, type TestMacros, testsOfInvocation } from './test-macros.ts';

export function findTests(root: SyntaxNode): TestDeclaration[] {
  return /test|quickcheck/.test(root.tree.text) ? testsIn(root, [], new Map()) : [];
}

/** Only a module's own functions can be tests: the harness cannot name one inside a function. */
function testsIn(body: SyntaxNode | null, suites: EnclosingSuite[], macros: TestMacros): TestDeclaration[] {
  checkNesting(suites.length);
  return attributed(body?.namedChildren ?? []).flatMap(({ item, attributes }) => {
    const node = (item.type === 'expression_statement' ? item.firstNamedChild : null) ?? item;
    if (node.type === 'macro_definition') readMacroDefinition(node, macros);
    if (node.type === 'macro_invocation') return testsOfInvocation(node, suites, macros);
    if (node.type === 'mod_item') {
      return testsIn(node.childForFieldName('body'), [...suites, { name: declaredName(node) ?? '', node }], macros);
    }
    if (node.type !== 'function_item' || !attributes.some(marksTest)) return [];
    // rstest_reuse's template only lends its cases to other tests.
    if (attributes.some(({ text }) => text === '#[template]')) return [];
    return declareTest({
      name: declaredName(node) ?? '',
      suites,
      node,
      callback: node,
      skips: skipMarkers(attributes),
    });
  });
}

export function findTestCode(root: SyntaxNode, tests: TestDeclaration[]): SyntaxNode[] {
  const mayHaveAny = /cfg\s*\([^\]]{0,200}\btest\b|\[bench\]/.test(root.tree.text);
  const attributes = mayHaveAny ? root.descendantsOfType(['attribute_item', 'inner_attribute_item']) : [];
  return [...tests.map((test) => test.node), ...attributes.filter(isOnlyForTests).flatMap(subjectOf)];
}

function subjectOf(attribute: SyntaxNode): SyntaxNode[] {
  const subject = attribute.type === 'inner_attribute_item' ? attribute.parent : itemAfter(attribute);
  return subject ? [subject] : [];
}
