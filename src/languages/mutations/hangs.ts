import type { NodeTypes } from '../syntax/node-types.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import type { Change } from './rules.ts';

const RELEASES =
  /\b(resolve|reject|done|next|cb|callback|close|end|unlock|release|notify\w*|clear(Timeout|Interval))\(/i;

/** Whether the change may keep a loop from ending, or a caller waiting. */
export function mayHang({ loops }: NodeTypes, { kind, node }: Change): boolean {
  return steersLoop(loops, node) || (kind === 'statement' && RELEASES.test(node.text));
}

/** A loop over a collection ends by itself, and a counting loop unless its head is changed. */
function steersLoop(loops: readonly string[], node: SyntaxNode): boolean {
  for (let loop = node.closest(loops); loop; loop = loop.closest(loops)) {
    const body = loop.childForFieldName('body');
    const head = loop.text.slice(0, (body?.startIndex ?? loop.endIndex) - loop.startIndex);
    if (/\b(in|of|range)\b|<-|^for\s*\([^;]*:[^;]*$/.test(head) && /^for\b/.test(head)) continue;
    if (!/;.*\S.*;.*\w/s.test(head) || !body?.contains(node)) return true;
  }
  return false;
}
