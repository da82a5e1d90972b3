import { createLowering, routine } from '../../assertions/lowering.ts';
import { type Routine, block } from '../../assertions/terms.ts';
import type { TestDeclaration } from '../../syntax/declarations.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { declaredName } from '../../syntax/reading.ts';
import { classRules, lowerImpliedImports } from './classes.ts';
import { expressionRules } from './expressions.ts';
import type { JavaLowering } from './lowering.ts';
import { statementRules } from './statements.ts';

export function lowerFile({ root }: { root: SyntaxNode }, tests: TestDeclaration[]): Routine {
  const methods = new Set(
    root
      .descendantsOfType(['method_declaration', 'method_invocation'])
      .filter((node) => !node.childForFieldName('object'))
      .map(declaredName),
  );
  const lowering: JavaLowering = {
    ...createLowering(() => ({ ...classRules(lowering), ...statementRules(lowering), ...expressionRules(lowering) })),
    variable: (name = '') => (methods.has(name) ? `${name} variable` : name),
    tests: new Set(tests.map(({ node }) => node)),
  };
  return routine(root, block([...lowerImpliedImports(root), ...lowering.parts(root)]));
}
