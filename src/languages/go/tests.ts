import {
  declareTest,
  isUnderCondition,
  type Routine,
  skipsReachedFrom,
  type TestDeclaration,
} from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, lastNameIn, partsOf } from '../syntax/reading.ts';

const TEST_NAME = /^Test(?!\p{Ll})/u;
const BRANCHING = ['if_statement', 'expression_case', 'type_case', 'default_case', 'communication_case'];
/** A helper from another file that is handed the test, such as `skipIfShort(t)` or `testenv.SkipFlaky(t)`. */
const SKIPPING_HELPER = /^(maybeS|[sS])kip([A-Z]|$)/;

/** Top-level `Test` functions. A subtest's skip leaves its parent running. */
export function findTests(root: SyntaxNode): TestDeclaration[] {
  if (!/\bfunc\s+Test/.test(root.tree.text)) return [];
  const functions = root.namedChildren.filter((node) => node.type === 'function_declaration');
  const routines = new Map<string, Routine>(functions.map((node) => [nameOf(node), { skips: [], uses: [] }]));
  if (/skip/i.test(root.tree.text)) for (const node of functions) readSkips(node, routines);
  return functions.filter(isTest).map((node) => {
    const skips = skipsReachedFrom(routines.get(nameOf(node)) as Routine);
    return declareTest({ name: nameOf(node), suites: [], node, callback: node, skips });
  });
}

function nameOf(node: SyntaxNode): string {
  return declaredName(node) ?? '';
}

function isTest(node: SyntaxNode): boolean {
  if (!TEST_NAME.test(nameOf(node))) return false;
  const parameters = partsOf(node.childForFieldName('parameters'));
  return parameters.length === 1 && /^\*\s*(\w+\.)?T$/.test(fieldText(parameters[0], 'type') ?? '');
}

/** What a function calls its `*testing.T` or `testing.TB`. */
function handleOf(node: SyntaxNode): string | undefined {
  const parameter = partsOf(node.childForFieldName('parameters')).find((candidate) =>
    /^(\*\s*(\w+\.)?T|(\w+\.)?TB)$/.test(fieldText(candidate, 'type') ?? ''),
  );
  return fieldText(parameter, 'name');
}

function readSkips(node: SyntaxNode, routines: Map<string, Routine>): void {
  const handle = handleOf(node);
  const routine = routines.get(nameOf(node));
  if (!handle || !routine) return;
  for (const call of node.descendantsOfType('call_expression')) {
    const callee = call.childForFieldName('function');
    const name = lastNameIn(callee) ?? '';
    const helper = callee?.type === 'identifier' ? routines.get(name) : undefined;
    if (!helper && !/skip/i.test(name)) continue;
    const isOwn = /^Skip(f|Now)?$/.test(name) && fieldText(callee, 'operand') === handle;
    const isHanded = partsOf(call.childForFieldName('arguments')).some((argument) => argument.text === handle);
    if (!(isOwn || isHanded) || isInSubtest(call, handle)) continue;
    const conditional = isUnderCondition(call, node, BRANCHING);
    if (helper) routine.uses.push({ routine: helper, conditional });
    else if (isOwn || SKIPPING_HELPER.test(name))
      routine.skips.push({ node: call, conditional: conditional || !isOwn });
  }
}

function isInSubtest(call: SyntaxNode, handle: string): boolean {
  let literal = call.closest('func_literal');
  while (literal && handleOf(literal) !== handle) literal = literal.closest('func_literal');
  return literal !== null;
}
