import { checkNesting } from '../limits.ts';
import { declareTest, isUnderCondition, type SkipMarker, type TestDeclaration } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { argumentsOf, isString } from './expressions.ts';
import { DECLARING_TYPES, type FileNames, readNames } from './runner-bindings.ts';
import { evaluate, type RunnerValue } from './runner-calls.ts';
import { contextNames, readArguments, type TestArguments } from './test-arguments.ts';

/** The file, or a suite, test or hook in it. */
interface Block {
  kind: RunnerValue['kind'];
  name: string;
  node: SyntaxNode;
  callback?: SyntaxNode;
  table?: string;
  skips: SkipMarker[];
  /** Outermost first. */
  around: Block[];
}

/** Spares the search of files that cannot hold a test. */
const MAY_HOLD_TESTS =
  /(?<![\w$.])(?:[xf]?(?:it|test|specify|describe|suite)\s*[(.[]|(?:Deno|QUnit)\.)|['"](?:node:test|bun:test|vitest|ava|tape?|mocha|uvu|@jest\/globals|@playwright\/test)['"]|\b(?:it|test) as |[a-z]Test\(['"`]/;

const BRANCHING = ['if_statement', 'ternary_expression', 'binary_expression', 'switch_case', 'catch_clause'];
const CONTEXT_CALL = /([\w$]+|test\.info\(\))(?:\s*\??\.\s*(skip|todo|fixme|test))?\s*\(/y;

export function findTests(root: SyntaxNode): TestDeclaration[] {
  if (!MAY_HOLD_TESTS.test(root.tree.text)) return [];
  const nodes = root.descendantsOfType(['call_expression', ...DECLARING_TYPES]);
  const names = readNames(nodes);
  const tests: Block[] = [];
  let block: Block = { kind: 'module', name: '', node: root, skips: [], around: [] };
  for (const call of nodes) {
    if (call.type !== 'call_expression') continue;
    while (block.around.length > 0 && call.startIndex >= block.node.endIndex) block = block.around.at(-1) as Block;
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
function readCall(call: SyntaxNode, block: Block, names: FileNames): Block | undefined {
  const use = useOfContext(call, block);
  if (use === 'skip') return skipFromWithin(call, block);
  const callee = call.childForFieldName('function');
  const value = use ? { kind: use, skips: [], guessed: true } : evaluate(callee, names.bindings);
  if (!value || value.awaits || value.kind === 'module') return undefined;
  const args = readArguments(call, names.values);
  if (isAnnotation(value, args, call, block)) return skipFromWithin(call, block);
  const isOwnFunction = callee?.type === 'identifier' && names.values.has(callee.text);
  if (!declares(value, args, isOwnFunction, block)) return undefined;
  const skips = [...value.skips, ...args.skips];
  if (value.kind === 'test' && !args.hasBody && skips.length === 0) skips.push({ node: call, conditional: false });
  checkNesting(block.around.length);
  const { name, callback } = args;
  return { kind: value.kind, name, node: call, callback, table: value.table, skips, around: [...block.around, block] };
}

function declares(value: RunnerValue, args: TestArguments, isOwnFunction: boolean, block: Block): boolean {
  if (value.kind === 'hook') return args.callback !== undefined;
  if (value.guessed || isOwnFunction) return args.isTitled && args.callback !== undefined;
  // Inside a test, `it` and `test` are often plain variables, such as a loop's item.
  if (block.kind === 'test') return args.callback !== undefined;
  return args.isTitled || args.hasBody || (value.skips.length > 0 && args.count > 0);
}

/** Playwright's `test.skip(condition, reason)`, which declares nothing. */
function isAnnotation(value: RunnerValue, args: TestArguments, call: SyntaxNode, block: Block): boolean {
  if (value.kind !== 'test' || value.table || args.isTitled) return false;
  const callee = call.childForFieldName('function');
  if (!callee || !/\.(skip|fixme)$/.test(callee.text)) return false;
  const [first, second] = argumentsOf(call);
  if (first?.type === 'object' || first?.type === 'function_expression') return false;
  if (!second || isString(second)) return true;
  return !args.callback && block.kind !== 'suite' && block.kind !== 'module';
}

/** `this.skip()`, `t.todo()`, `skip()` and jasmine's `pending()` skip; `t.test()` declares a subtest. */
function useOfContext(call: SyntaxNode, block: Block): 'skip' | 'test' | undefined {
  if (block.kind === 'module') return undefined;
  CONTEXT_CALL.lastIndex = call.startIndex;
  const [opening, object = '', method] = CONTEXT_CALL.exec(call.tree.text) ?? [];
  if (!opening || !(method || /skip|^pending$/i.test(object))) return undefined;
  if (call.childForFieldName('arguments')?.startIndex !== call.startIndex + opening.length - 1) return undefined;
  const { objects, skips } = contextNames(block.callback, block.table);
  if (!method) return skips.includes(object) || isJasminePending(object, call) ? 'skip' : undefined;
  if (method === 'test') return objects.includes(object) ? 'test' : undefined;
  return object === 'test.info()' || objects.includes(object) || isRunnerThis(object, call, block) ? 'skip' : undefined;
}

function isJasminePending(name: string, call: SyntaxNode): boolean {
  if (name !== 'pending' || call.parent?.type !== 'expression_statement' || !argumentsOf(call).every(isString))
    return false;
  return !/\b(const|let|var|function)\s+pending\b|[(,{]\s*pending\s*[,)}]/.test(call.tree.text);
}

function isRunnerThis(name: string, call: SyntaxNode, block: Block): boolean {
  return (
    name === 'this' &&
    call.closest(['function_expression', 'method_definition', 'function_declaration']) === block.callback
  );
}

/** A skip in a hook skips the hook's suite. */
function skipFromWithin(call: SyntaxNode, block: Block): undefined {
  const [first] = argumentsOf(call);
  const hasCondition = first !== undefined && !isString(first) && first.type !== 'true';
  const owner = block.kind === 'hook' ? (block.around.at(-1) as Block) : block;
  owner.skips.push({ node: call, conditional: hasCondition || isUnderCondition(call, block.node, BRANCHING) });
  return undefined;
}
