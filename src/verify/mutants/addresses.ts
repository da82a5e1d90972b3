// The code that picks which server and which database the tests reach. A mutant there could aim a suite's clean-up at
// the development data. Values are followed by name, which errs towards leaving code alone.
import type { KnownIo } from '../../languages/io/known-io.ts';
import { calleeOf } from '../../languages/mutations/changes.ts';
import type { SyntaxNode } from '../../languages/parse.ts';
import { lastName } from '../../languages/symbols.ts';
import type { NodeTypes } from '../../languages/syntax/node-types.ts';
import { calledAs } from '../../languages/table.ts';
import { namesIn, valuesFor } from './guards.ts';
import { type Source, nodesIn, statementOf } from './source.ts';

export function mayPickAddress(io: KnownIo, text: string): boolean {
  return io.matches('mayConnect', text) || io.matches('namesAddress', text);
}

export interface AddressCode {
  /** Whole functions, and statements outside any. */
  zones: SyntaxNode[];
  /** The names that give those their values: a function of such a name picks an address too. */
  feeders: string[];
  /** The functions that connect to an address which they are handed. */
  connectors: string[];
}

export function addressCodeIn(source: Source, connectors: ReadonlySet<string>): AddressCode {
  const { root, rules, io, functions } = source;
  const isConnect = (callee: string): boolean =>
    (io.matches('connects', callee) && !/disconnect/i.test(callee)) || connectors.has(lastName(callee));
  const connects = nodesIn(root, callsOf(rules)).filter((node) => isConnect(calleeOf(node)));
  const mentions = leavesOf(root).filter(({ text }) => io.matches('namesAddress', text));
  const named = [...mentions, ...settingsIn(source)].map((node) => statementOf(source, node));
  const values = [...connects, ...named].flatMap((node) => valuesFor(source, node));
  const handed = functions.filter(({ node }) => {
    const parameters = new Set(
      namesIn(source, node.childForFieldName('parameters')?.text ?? node.childForFieldName('parameter')?.text ?? ''),
    );
    const own = connects.filter((call) => node.contains(call)).flatMap((call) => valuesFor(source, call));
    return own.some(({ text }) => namesIn(source, text).some((name) => parameters.has(name)));
  });
  return {
    zones: [...new Set(values.map((node) => node.closest(source.functionTypes) ?? node))],
    feeders: values.flatMap((node) => calledIn(source, node)),
    connectors: handed.map(({ symbol }) => lastName(calledAs(symbol))),
  };
}

function callsOf({ calls, constructions = [] }: NodeTypes): string[] {
  return [...calls, ...constructions];
}

/** Names and texts, without comments. */
function leavesOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type.includes('comment')) return [];
  return node.children.length === 0 ? [node] : node.children.flatMap(leavesOf);
}

/** What takes more than one word to say: `config.db.host`, `database: name`, or any read of the environment by key. */
function settingsIn({ root, rules, io }: Source): SyntaxNode[] {
  return nodesIn(root, rules.settings ?? []).filter(({ text }) => {
    if (text.length > 200 || text.includes('\n')) return false;
    const isByKey = io.matches('readsEnvironment', text) && /^[\w.]+[[(]\s*[A-Za-z_`]/.test(text);
    return isByKey || io.matches('namesAddress', text);
  });
}

/** What is called or read as a property, which may be a getter. Callbacks, such as an error's handler, give no value. */
export function calledIn({ rules, functionTypes }: Source, scope: SyntaxNode): string[] {
  const home = functionTypes.includes(scope.type) ? undefined : scope.closest(functionTypes);
  const isOwn = (node: SyntaxNode): boolean =>
    functionTypes.includes(scope.type) || (node.closest(functionTypes) ?? undefined) === (home ?? undefined);
  const types = [...callsOf(rules), ...(rules.getters ?? [])];
  return [...(types.includes(scope.type) ? [scope] : []), ...nodesIn(scope, types)]
    .filter(isOwn)
    .map((node) => lastName(rules.getters?.includes(node.type) ? node.text : calleeOf(node)))
    .filter(Boolean);
}
