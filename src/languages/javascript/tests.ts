import { checkNesting } from '../limits.ts';
import { declareTest, type TestDeclaration } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText } from '../syntax/reading.ts';
import { type RunnerBlock, skipFromWithin, skipInNamedCallback, useOfContext } from './context.ts';
import { argumentsOf, isString } from './expressions.ts';
import { DECLARING_TYPES, type FileNames, readNames } from './runner-bindings.ts';
import { evaluate, mayComeFromRunner, type RunnerValue } from './runner-calls.ts';
import { readArguments, type TestArguments } from './test-arguments.ts';

/** Spares the search of files that cannot hold a test. */
const MAY_HOLD_TESTS =
  /(?<![\w$.])(?:[xf]?(?:it|test|specify|describe|suite)\s*[(.[<]|(?:Deno|QUnit)\.)|['"](?:node:test|bun:test|vitest|ava|tape?|mocha|uvu|@jest\/globals|@playwright\/test)['"]|\b(?:it|test) as |[a-z]Test\(['"`]/;

export function findTests(root: SyntaxNode): TestDeclaration[] {
  if (!MAY_HOLD_TESTS.test(root.tree.text)) return [];
  const nodes = root.descendantsOfType(['call_expression', ...DECLARING_TYPES]);
  const names = readNames(nodes, root.tree.text);
  const tests: RunnerBlock[] = [];
  let block: RunnerBlock = { kind: 'module', name: '', node: root, skips: [], around: [] };
  for (const call of nodes) {
    if (call.type !== 'call_expression') continue;
    while (block.around.length > 0 && call.startIndex >= block.node.endIndex)
      block = block.around.at(-1) as RunnerBlock;
    const opened = readCall(call, block, names);
    if (opened?.kind === 'test') tests.push(opened);
    block = opened ?? block;
  }
  return tests.map(({ name, node, callback, skips, around }) =>
    declareTest({
      name,
      node,
      callback,
      suites: around
        .filter(({ kind }) => kind === 'suite' || kind === 'test')
        .map(({ name, node }) => ({ name, node })),
      skips: [...around.flatMap((outer) => outer.skips), ...skips],
    }),
  );
}

/** Gives the block that the call opens. A call that skips its surroundings is noted on them. */
function readCall(call: SyntaxNode, block: RunnerBlock, names: FileNames): RunnerBlock | undefined {
  const use = useOfContext(call, block, names);
  if (use === 'skip') return skipFromWithin(call, block);
  const value = use ? { kind: use, skips: [], guessed: true } : calleeFromRunner(call, names);
  if (!value) return undefined;
  const args = readArguments(call, names);
  if (isAnnotation(value, args, call, block)) return skipFromWithin(call, block);
  const isDeclared = declares(value, args, callsOwnFunction(call, names), block) && !isPredicate(value, args, call);
  return isDeclared ? openBlock(call, value, args, block, names) : undefined;
}

/** Undefined unless it is a runner's function for a test, a suite or a hook. */
function calleeFromRunner(call: SyntaxNode, { bindings }: FileNames): RunnerValue | undefined {
  if (!mayComeFromRunner(call, bindings)) return undefined;
  const value = evaluate(call.childForFieldName('function'), bindings);
  return value?.awaits || value?.kind === 'module' ? undefined : value;
}

function callsOwnFunction(call: SyntaxNode, { values }: FileNames): boolean {
  const callee = call.childForFieldName('function');
  return callee?.type === 'identifier' && values.has(callee.text);
}

function openBlock(
  call: SyntaxNode,
  value: RunnerValue,
  args: TestArguments,
  block: RunnerBlock,
  names: FileNames,
): RunnerBlock {
  const skips = [...value.skips, ...args.skips];
  const isPending = value.kind === 'test' && !args.hasBody && !value.passesEmpty;
  if (isPending && skips.length === 0) skips.push({ node: call, conditional: false });
  checkNesting(block.around.length);
  const { name, callback } = args;
  const around = [...block.around, block];
  const opened = { kind: value.kind, name, node: call, callback, table: value.table, skips, around };
  skipInNamedCallback(opened, names);
  return opened;
}

function declares(value: RunnerValue, args: TestArguments, isOwnFunction: boolean, block: RunnerBlock): boolean {
  if (value.kind === 'hook') return args.callback !== undefined;
  if (value.guessed || isOwnFunction) return args.isTitled && args.callback !== undefined;
  // Inside a test, `it` and `test` are often plain variables, such as a loop's item.
  if (block.kind === 'test') return args.callback !== undefined;
  return args.isTitled || args.hasBody || (value.skips.length > 0 && args.count > 0);
}

/** Playwright's `test.skip(condition, reason)`, which declares nothing. */
function isAnnotation(value: RunnerValue, args: TestArguments, call: SyntaxNode, block: RunnerBlock): boolean {
  if (value.kind !== 'test' || value.table || args.isTitled) return false;
  return /\.(skip|fixme)$/.test(fieldText(call, 'function') ?? '') && takesCondition(call, args, block);
}

function takesCondition(call: SyntaxNode, args: TestArguments, block: RunnerBlock): boolean {
  const [first, second] = argumentsOf(call);
  if (/^(object|function_expression|number)$/.test(first?.type ?? '')) return false;
  if (!second || isString(second)) return true;
  return !args.callback && block.kind !== 'suite' && block.kind !== 'module';
}

/** A pending test stands alone. In `return test('a') && …`, it is someone's predicate. */
function isPredicate({ skips }: RunnerValue, { hasBody }: TestArguments, call: SyntaxNode): boolean {
  if (hasBody || skips.length > 0) return false;
  return !/^(expression_statement|arrow_function|await_expression)$/.test(call.parent?.type ?? '');
}
