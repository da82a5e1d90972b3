import type { SkipMarker } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { argumentsOf, moduleLoadedBy, unwrap } from './expressions.ts';

/** What an expression such as `test.skip.each(rows)` has become on its way from a test runner. */
export interface RunnerValue {
  kind: 'test' | 'suite' | 'hook' | 'module';
  skips: SkipMarker[];
  /** The last member, while it still has to be called before there is anything to declare a test with. */
  awaits?: string;
  /** `each` or `for`: the callback's first parameters are a row's. */
  table?: string;
  /** Only the name suggests a runner, so a call has to look exactly like a test. */
  guessed?: boolean;
  /** node:test passes a test that has no function, where other runners leave it pending. */
  passesEmpty?: boolean;
}

export type Bindings = Map<string, RunnerValue>;

const KINDS: [RunnerValue['kind'], RegExp][] = [
  ['test', /^[xf]?(it|test|specify)$/],
  ['suite', /^[xf]?(describe|context|suite)$/],
  ['hook', /^(before|after)(Each|All)?$|^(suiteSetup|setup)$/],
];
export const SKIPS = ['skip', 'todo', 'fixme', 'ignore'];
const CONDITIONS = /^(skipIf|runIf|todoIf|if)$/;
const CURRIED = /^(each|for|extend|prop|failingIf)$/;
const MODIFIERS = /^(only|concurrent|sequential|serial|parallel|shuffle|fails?|failing|cb|default|effect|live|scoped)$/;

/** Modules whose default export declares tests. */
const DEFAULT_IS_TEST = /^(node:test|ava|tap|tape|tape-.+|@playwright\/test|playwright\/test)$/;
const RUNNER_MODULE = /^(vitest|@jest\/globals|mocha|bun:test|qunit|uvu)$/;

const MAX_CHAIN = 12;

/** The runner's function of this name, such as `xit`. */
export function runnerFunction(name: string, node: SyntaxNode): RunnerValue | undefined {
  const kind = KINDS.find(([, pattern]) => pattern.test(name))?.[0];
  return kind && { kind, skips: name.startsWith('x') ? [{ node, conditional: false }] : [] };
}

export function runnerModule(specifier: string | undefined): RunnerValue | undefined {
  if (DEFAULT_IS_TEST.test(specifier ?? '')) return { kind: 'test', skips: [], passesEmpty: specifier === 'node:test' };
  return RUNNER_MODULE.test(specifier ?? '') ? { kind: 'module', skips: [] } : undefined;
}

export function memberOf(value: RunnerValue, name: string, node: SyntaxNode): RunnerValue | undefined {
  if (value.awaits) return undefined;
  const own = runnerFunction(name, node);
  if (own) return { ...own, passesEmpty: value.passesEmpty, skips: [...value.skips, ...own.skips] };
  if (value.kind === 'module') {
    // QUnit's names.
    if (name === 'module') return { kind: 'suite', skips: [] };
    return /^(skip|todo|only)$/.test(name) ? memberOf({ kind: 'test', skips: [] }, name, node) : undefined;
  }
  if (SKIPS.includes(name)) return { ...value, skips: [...value.skips, { node, conditional: false }] };
  if (CONDITIONS.test(name)) return { ...value, awaits: name, skips: [...value.skips, { node, conditional: true }] };
  if (CURRIED.test(name)) return { ...value, awaits: name };
  return MODIFIERS.test(name) ? value : undefined;
}

/** Undefined unless the expression comes from a test runner. */
export function evaluate(expression: SyntaxNode | null, bindings: Bindings, depth = 0): RunnerValue | undefined {
  if (!expression || depth > MAX_CHAIN) return undefined;
  const node = unwrap(expression);
  const part = (field: string): RunnerValue | undefined => evaluate(node.childForFieldName(field), bindings, depth + 1);
  switch (node.type) {
    case 'identifier':
      return valueOfName(node.text, node, bindings);
    case 'member_expression':
      return propertyOf(part('object'), node);
    case 'subscript_expression':
      return indexed(part('object'), node.childForFieldName('index'));
    case 'call_expression':
      return resultOfCall(part('function'), node);
    case 'await_expression':
      return evaluate(node.firstNamedChild, bindings, depth + 1);
    case 'ternary_expression':
      return either(part('consequence'), part('alternative'));
    default:
      return undefined;
  }
}

function valueOfName(name: string, node: SyntaxNode, bindings: Bindings): RunnerValue | undefined {
  const isGlobalRunner = name === 'Deno' || name === 'QUnit';
  return bindings.get(name) ?? (isGlobalRunner ? { kind: 'module', skips: [] } : runnerFunction(name, node));
}

function propertyOf(object: RunnerValue | undefined, member: SyntaxNode): RunnerValue | undefined {
  const property = object && member.childForFieldName('property');
  return property ? memberOf(object, property.text, property) : undefined;
}

const FIRST_NAME = /[\w$]+/y;

/** Turns most calls away by their first name, without a look at the tree. */
export function mayComeFromRunner(call: SyntaxNode, bindings: Bindings): boolean {
  FIRST_NAME.lastIndex = call.startIndex;
  const name = FIRST_NAME.exec(call.tree.text)?.[0];
  return name === undefined || name === 'require' || valueOfName(name, call, bindings) !== undefined;
}

function resultOfCall(value: RunnerValue | undefined, call: SyntaxNode): RunnerValue | undefined {
  if (!value?.awaits) return runnerModule(moduleLoadedBy(call));
  const never = /^(runIf|if)$/.test(value.awaits) ? 'true' : 'false';
  if (CONDITIONS.test(value.awaits) && argumentsOf(call)[0]?.type === never) {
    return { ...value, awaits: undefined, skips: value.skips.slice(0, -1) };
  }
  const isTable = value.awaits === 'each' || value.awaits === 'for';
  return { ...value, awaits: undefined, table: isTable ? value.awaits : value.table };
}

/** As in `it[online ? 'only' : 'skip']`. */
function indexed(value: RunnerValue | undefined, index: SyntaxNode | null): RunnerValue | undefined {
  if (!value || !index || !/['"`](skip|todo)['"`]/.test(index.text)) return value;
  return { ...value, skips: [...value.skips, { node: index, conditional: index.type !== 'string' }] };
}

/** As in `online ? it : it.skip`. */
function either(a: RunnerValue | undefined, b: RunnerValue | undefined): RunnerValue | undefined {
  const value = a ?? b;
  const skips = [...(a?.skips ?? []), ...(b?.skips ?? [])];
  return value && { ...value, skips: skips.slice(0, MAX_CHAIN).map(({ node }) => ({ node, conditional: true })) };
}
