import { calleeOf } from '../../languages/mutations/changes.ts';
import type { SyntaxNode } from '../../languages/parse.ts';
import { partsOf } from '../../languages/syntax/reading.ts';
import { type Source, nodesIn } from './source.ts';

/** The calls that log, each with its statement, and with the `if` around it where that does nothing else. */
export function loggingIn({ root, rules, logs: callees }: Source): SyntaxNode[] {
  const logs = new Set<SyntaxNode>();
  const onlyLogs = (node: SyntaxNode): boolean => {
    const isWrapper = rules.blocks.includes(node.type) || rules.wrappers.includes(node.type);
    const condition = node.childForFieldName('condition');
    return isWrapper && partsOf(node).every((part) => part === condition || logs.has(part));
  };
  for (const call of nodesIn(root, rules.calls).filter((node) => callees.test(calleeOf(node)))) {
    logs.add(call);
    for (let around = call.parent; around && onlyLogs(around); around = around.parent) logs.add(around);
  }
  return [...logs];
}
