import {
  declareTest,
  isUnderCondition,
  type SkippingRoutine,
  skipsReachedFrom,
  type TestDeclaration,
} from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, lastNameIn, partsOf } from '../syntax/reading.ts';
import { nodes } from './nodes.ts';

const TEST_NAME = /^Test(?!\p{Ll})/u;
const BRANCHING = ['if_statement', ...nodes.arms];
/** A helper from another file that is handed the test, such as `skipIfShort(t)` or `testenv.SkipFlaky(t)`. */
const SKIPPING_HELPER = /^(maybeS|[sS])kip([A-Z]|$)/;

/** Top-level `Test` functions. A subtest's skip leaves its parent running. */
export function findTests(root: SyntaxNode): TestDeclaration[] {
  if (!/\bfunc\s+Test/.test(root.tree.text)) return [];
  const functions = root.namedChildren.filter((node) => node.type === 'function_declaration');
  const routines = new Map<string, SkippingRoutine>(functions.map((node) => [nameOf(node), { skips: [], uses: [] }]));
  if (/\.Skip|\b(maybeS|s)kip\w*\(/.test(root.tree.text)) for (const node of functions) readSkips(node, routines);
  return functions.filter(isTest).map((node) => {
    const skips = skipsReachedFrom(routines.get(nameOf(node)) as SkippingRoutine);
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

function readSkips(node: SyntaxNode, routines: Map<string, SkippingRoutine>): void {
  const handle = handleOf(node);
  const routine = routines.get(nameOf(node));
  if (!handle || !routine) return;
  const binders = node.descendantsOfType(['func_literal', 'short_var_declaration', 'range_clause']);
  const shadows = binders.flatMap((binder) => shadowOf(binder, handle));
  for (const call of node.descendantsOfType('call_expression')) {
    const callee = call.childForFieldName('function');
    const name = lastNameIn(callee) ?? '';
    const helper = callee?.type === 'identifier' ? routines.get(name) : undefined;
    if (!helper && !/skip/i.test(name)) continue;
    const isOwn = /^Skip(f|Now)?$/.test(name) && fieldText(callee, 'operand') === handle;
    const isHanded = partsOf(call.childForFieldName('arguments')).some((argument) => argument.text === handle);
    if (!(isOwn || isHanded) || shadows.some(([start, end]) => start <= call.startIndex && call.startIndex < end))
      continue;
    const conditional = isUnderCondition(call, node, BRANCHING);
    if (helper) routine.uses.push({ routine: helper, conditional });
    else if (isOwn || SKIPPING_HELPER.test(name))
      routine.skips.push({ node: call, conditional: conditional || !isOwn });
  }
}

/** The range in which the handle's name means something else: a subtest's own handle, or a variable. */
function shadowOf(binder: SyntaxNode, handle: string): [start: number, end: number][] {
  if (binder.type === 'func_literal') {
    const names = partsOf(binder.childForFieldName('parameters')).map(declaredName);
    return names.includes(handle) ? [[binder.startIndex, binder.endIndex]] : [];
  }
  const names = partsOf(binder.childForFieldName('left')).map(({ text }) => text);
  const isOther = names.includes(handle) && fieldText(binder, 'right') !== handle;
  return isOther ? [[binder.endIndex, binder.parent?.endIndex ?? 0]] : [];
}
