// What a test does with the context that its runner hands it.
import { isUnderCondition, type SkipMarker } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { argumentsOf, isString, parameterPatternsOf } from './expressions.ts';
import type { FileNames } from './runner-bindings.ts';
import type { RunnerValue } from './runner-calls.ts';
import { contextNames } from './test-arguments.ts';

/** The file, or a suite, test or hook in it. */
export interface RunnerBlock {
  kind: RunnerValue['kind'];
  name: string;
  node: SyntaxNode;
  callback?: SyntaxNode;
  table?: string;
  context?: ReturnType<typeof contextNames>;
  skips: SkipMarker[];
  /** Outermost first. */
  around: RunnerBlock[];
}

type Use = 'skip' | 'test' | undefined;

const BRANCHING = ['if_statement', 'ternary_expression', 'binary_expression', 'switch_case', 'catch_clause'];
const CONTEXT_CALL = /([\w$]+|test\.info\(\))(?:\s*\??\.\s*(skip|todo|fixme|test|call))?\s*\(/y;

/** `this.skip()`, `t.todo()`, `skip()`, jasmine's `pending()` and a helper that calls one skip; `t.test()` declares a subtest. */
export function useOfContext(call: SyntaxNode, block: RunnerBlock, names: FileNames): Use {
  if (block.kind === 'module') return undefined;
  CONTEXT_CALL.lastIndex = call.startIndex;
  const [opening, object = '', method] = CONTEXT_CALL.exec(call.tree.text) ?? [];
  if (!opening || (!method && !names.mentionsSkips)) return undefined;
  const use = useBy(object, method, call, block, names);
  // A longer call may open with the same text, as in `t.skip().then(…)`.
  return use && call.childForFieldName('arguments')?.startIndex === call.startIndex + opening.length - 1
    ? use
    : undefined;
}

function useBy(
  object: string,
  method: string | undefined,
  call: SyntaxNode,
  block: RunnerBlock,
  names: FileNames,
): Use {
  const { objects, skips } = (block.context ??= contextNames(block.callback, block.table));
  if (method === 'test') return objects.includes(object) ? 'test' : undefined;
  const isContext = (name: string): boolean => objects.includes(name) || isRunnerThis(name, call, block);
  const helper = names.values.get(object);
  let isSkip: boolean;
  if (helper && (!method || method === 'call')) isSkip = skipsWhatItIsHanded(helper, call, method ? 1 : 0, isContext);
  else if (!method) isSkip = skips.includes(object) || isJasminePending(object, call, names);
  else isSkip = method !== 'call' && (object === 'test.info()' || isContext(object));
  return isSkip ? 'skip' : undefined;
}

/** `needDatabase(t)`, or with one argument before the parameters, `needDatabase.call(this)`. */
function skipsWhatItIsHanded(
  helper: SyntaxNode,
  call: SyntaxNode,
  before: number,
  isContext: (name: string) => boolean,
): boolean {
  const skipped = [...helper.text.matchAll(/(?<![\w$.])([\w$]+)\.(?:skip|todo)\(/g)].map(([, name]) => name);
  if (skipped.length === 0) return false;
  const parameters = [...(before ? ['this'] : []), ...parameterPatternsOf(helper).map(({ text }) => text)];
  return argumentsOf(call).some(({ text }, index) => skipped.includes(parameters[index]) && isContext(text));
}

function isJasminePending(name: string, call: SyntaxNode, { ownsPending }: FileNames): boolean {
  const isCalled = name === 'pending' && !ownsPending && call.parent?.type === 'expression_statement';
  return isCalled && argumentsOf(call).every(isString);
}

function isRunnerThis(name: string, call: SyntaxNode, block: RunnerBlock): boolean {
  const binders = ['function_expression', 'method_definition', 'function_declaration'];
  return name === 'this' && call.closest(binders) === block.callback;
}

/** A skip in a hook skips the hook's suite. */
export function skipFromWithin(call: SyntaxNode, block: RunnerBlock): undefined {
  const [first] = argumentsOf(call);
  if (first?.type === 'false') return undefined;
  const hasCondition = first !== undefined && !isString(first) && first.type !== 'true';
  const owner = block.kind === 'hook' ? (block.around.at(-1) as RunnerBlock) : block;
  const conditional = hasCondition || isUnderCondition(call, block.callback ?? block.node, BRANCHING);
  owner.skips.push({ node: call, conditional });
  return undefined;
}

/** The function in `it('…', body)` stands elsewhere in the file. */
export function skipInNamedCallback(block: RunnerBlock, names: FileNames): void {
  const { callback, node } = block;
  if (!names.mentionsSkips || !callback || node.contains(callback)) return;
  for (const call of callback.descendantsOfType('call_expression')) {
    if (useOfContext(call, block, names) === 'skip') skipFromWithin(call, block);
  }
}
