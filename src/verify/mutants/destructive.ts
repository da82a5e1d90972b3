// Calls whose harm would reach beyond the confinement. They are known by name, in every language alike.
import { type Hazard, hazardsInArguments } from '../../languages/io/known-io.ts';
import { calleeOf } from '../../languages/mutations/changes.ts';
import type { SyntaxNode } from '../../languages/parse.ts';
import { lastName } from '../../languages/symbols.ts';
import type { Exposure } from './caution.ts';
import { type Source, nodesIn } from './source.ts';

export interface DestructiveCall {
  node: SyntaxNode;
  /** It removes data. The others run a program, end one or write a file, which is harmful only at times. */
  removes: boolean;
}

/** They take in the calls to this file's own wrappers: of a removal at any depth, and of the rest at one. */
export function destructiveCalls({ root, rules, io, functions }: Source, exposed: Exposure): DestructiveCall[] {
  const defined = new Set(functions.map(({ symbol }) => lastName(symbol)));
  const calls = nodesIn(root, rules.calls).map((node) => {
    const callee = calleeOf(node);
    const hazards = new Set([...io.hazardsOf(callee), ...hazardsInArguments(node.lastNamedChild?.text ?? '')]);
    if (!exposed.files) for (const hazard of ['removes files', 'writes files'] as const) hazards.delete(hazard);
    if (!exposed.programs) hazards.delete('starts a program');
    // The body of one of the file's own functions says more than its name.
    if (defined.has(lastName(callee))) hazards.delete('may remove');
    return { node, callee, hazards };
  });
  const callsWith = (...wanted: Hazard[]): typeof calls =>
    calls.filter(({ hazards }) => wanted.some((hazard) => hazards.has(hazard)));
  const withCallers = (found: typeof calls): typeof calls => {
    const wrappers = functions.filter(({ node }) => found.some((call) => node.contains(call.node)));
    const names = new Set(wrappers.map(({ symbol }) => lastName(symbol)));
    return calls.filter(
      (call) => found.includes(call) || (!call.callee.includes('(') && names.has(lastName(call.callee))),
    );
  };
  let removing = callsWith('removes data', 'removes files', 'may remove');
  for (let known = 0; removing.length > known; removing = withCallers(removing)) known = removing.length;
  const risky = withCallers(callsWith('signals', 'starts a program', 'writes files'));
  return [...new Set([...removing, ...risky])].map((call) => ({ node: call.node, removes: removing.includes(call) }));
}
