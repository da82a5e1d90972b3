// In ava, `test('title', macro, a, b)` runs `macro(t, a, b)`.
import { type Lowering, routine } from '../../assertions/lowering.ts';
import { block, bound, call, CONTEXT, named, type IrTerm, under } from '../../assertions/terms.ts';
import type { TestDeclaration } from '../../syntax/declarations.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { argumentsOf, isFunctionLiteral, parameterPatternsOf } from '../expressions.ts';
import { isTitle } from '../test-arguments.ts';

export function withMacros(root: SyntaxNode, tests: TestDeclaration[]): TestDeclaration[] {
  const isAva = /['"]ava['"]/.test(root.tree.text);
  return tests.filter((test) => isMadeByHelper(test) || (isAva && usesMacro(test)));
}

/** Under any runner: `it('title', shows(3))` and `it('title', shared.body)`. */
function isMadeByHelper({ node, callback }: TestDeclaration): boolean {
  const [body, ...rest] = afterTitle(node);
  return !callback && rest.length === 0 && /^(call_expression|member_expression|identifier)$/.test(body?.type ?? '');
}

/** A macro that is handed a function of `t` only prepares for it, and that function is the test. */
function usesMacro({ node, callback }: TestDeclaration): boolean {
  const [macro, ...rest] = afterTitle(node);
  if (macro?.type !== 'identifier' && macro?.type !== 'member_expression') return false;
  if (!callback || rest.length === 0) return true;
  // Without a string before it, what looks like a macro may be the title: `test(name, () => …)`.
  if (macro === argumentsOf(node)[0]) return false;
  return parameterPatternsOf(callback)[0]?.text !== 't' || !rest.some(mayBeFunction);
}

function mayBeFunction(node: SyntaxNode): boolean {
  return isFunctionLiteral(node) || node.type === 'identifier' || node.type === 'call_expression';
}

function afterTitle(test: SyntaxNode): SyntaxNode[] {
  const given = argumentsOf(test);
  return isTitle(given[0]) ? given.slice(1) : given;
}

export function lowerMacroTest(test: TestDeclaration, { lower }: Lowering): IrTerm {
  const [macro, ...rest] = afterTitle(test.node);
  const body = call(lower(macro), [named(CONTEXT), ...rest.map(lower)], test.line);
  return { ...routine(test.node, block([body]), under(0, bound(CONTEXT))), runs: test };
}
