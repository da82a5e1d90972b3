// A mutant must never set off a destructive call, nor aim it elsewhere. So whatever decides that it runs, or what it
// is given, stays as it is. Values are followed by name within the file, which errs towards leaving code alone.
import type { Change } from '../../languages/mutations/rules.ts';
import type { SyntaxNode } from '../../languages/parse.ts';
import { lastName } from '../../languages/symbols.ts';
import type { Exposure } from './caution.ts';
import { type DestructiveCall, destructiveCalls } from './destructive.ts';
import { type Source, nodesIn, statementOf } from './source.ts';

const NAME = /[\p{L}_$][\p{L}\d_$]*/gu;
/** A name that is called, or handed over as the only argument. */
const CALLED = /[\p{L}\d_$]+(?=\()|(?<=\()[\p{L}\d_$]+(?=\))/gu;

/** Gives the question whether a change could bear on a destructive call. */
export function guardsIn(source: Source, exposed: Exposure): (change: Change) => boolean {
  const calls = destructiveCalls(source, exposed);
  const kept = [...new Set(calls.flatMap((call) => [...bearingOn(source, call)]))];
  const precedes = (node: SyntaxNode): boolean => calls.some((call) => runsBefore(source, node, call.node));
  return ({ kind, node, reads }) => {
    if (kept.some((zone) => zone.contains(node) || node.contains(zone))) return true;
    // An earlier statement may be the check that throws, the exit, or the move to a safe folder.
    const isRemoval = reads === '' && (kind === 'statement' || kind === 'error');
    return isRemoval && precedes(node);
  };
}

function runsBefore({ rules, functionTypes }: Source, node: SyntaxNode, call: SyntaxNode): boolean {
  const sharesFunction = node.closest(functionTypes)?.contains(call) ?? true;
  return sharesFunction && (node.startIndex < call.startIndex || Boolean(node.closest(rules.loops)?.contains(call)));
}

function bearingOn(source: Source, { node: call, removes }: DestructiveCall): SyntaxNode[] {
  const { root, rules, functions } = source;
  const earlier = (types: readonly string[]): SyntaxNode[] =>
    nodesIn(root, types).filter((node) => runsBefore(source, node, call));
  const statements = earlier(rules.calls).filter((node) => statementOf(source, node).startIndex === node.startIndex);
  const checks = statements.filter(rules.throws);
  const bindings = bindingsBefore(source, call);
  const deciding = [
    call,
    ...checks,
    ...[call, ...checks, ...earlier(rules.exits)].flatMap((node) => conditionsOver(source, node)),
  ];
  // A removal is also guarded by the functions that its conditions and arguments ask.
  const asked = new Set(
    withGivers(source, deciding, bindings).flatMap(({ text }) => (removes ? (text.match(CALLED) ?? []) : [])),
  );
  const helpers = functions
    .filter(({ node, symbol }) => asked.has(lastName(symbol)) && !node.contains(call))
    .map(({ node }) => node);
  // An earlier call may throw, or fill what the destructive one is given.
  const givers = [...bindings, ...statements.map((node) => ({ node, names: namesIn(source, node.text) }))];
  return withGivers(
    source,
    [...deciding, ...helpers, ...statements.flatMap((node) => conditionsOver(source, node))],
    givers,
  );
}

function bindingsBefore(source: Source, use: SyntaxNode): { node: SyntaxNode; names: string[] }[] {
  return nodesIn(source.root, source.rules.bindings)
    .filter(
      (binding) => runsBefore(source, binding, use) && !source.functions.some(({ node }) => binding.contains(node)),
    )
    .map((node) => ({ node, names: namesIn(source, node.text.split('=', 1)[0] ?? '') }));
}

/** The node, and the bindings of the file that its values come from. */
export function valuesFor(source: Source, node: SyntaxNode): SyntaxNode[] {
  return withGivers(source, [node], bindingsBefore(source, node));
}

/** The nodes, and whatever gives a value to a name in them, at any remove. */
function withGivers(
  source: Source,
  nodes: SyntaxNode[],
  givers: { node: SyntaxNode; names: string[] }[],
): SyntaxNode[] {
  const zones = new Set(nodes);
  // A set's loop also visits what is added meanwhile.
  for (const zone of zones) {
    const used = new Set(namesIn(source, zone.text));
    for (const { node } of givers.filter(
      (giver) => !zones.has(giver.node) && giver.names.some((name) => used.has(name)),
    )) {
      for (const added of [node, ...conditionsOver(source, node)]) zones.add(added);
    }
  }
  return [...zones];
}

export function namesIn({ rules }: Source, code: string): string[] {
  return (code.match(NAME) ?? []).filter((name) => !rules.bindingKeywords.includes(name));
}

/** What decides whether `node` runs: the heads of the branches around it, and of the calls that it is a callback of. */
function conditionsOver({ rules }: Source, node: SyntaxNode): SyntaxNode[] {
  const heads: SyntaxNode[] = [];
  const headsOf = (branch: SyntaxNode): SyntaxNode[] =>
    branch.children.flatMap((part) => {
      if (rules.arms.includes(part.type)) return headsOf(part);
      return rules.blocks.includes(part.type) || rules.exits.includes(part.type) || part.contains(node) ? [] : [part];
    });
  for (let around = node.parent; around; around = around.parent) {
    if (rules.handlers?.includes(around.type) && around.parent) heads.push(around.parent);
    if (rules.branches.includes(around.type) || rules.calls.includes(around.type)) heads.push(...headsOf(around));
  }
  return heads.filter((head) => head.isNamed || rules.shortCircuits.includes(head.type));
}
