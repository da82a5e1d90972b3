// Adds or removes one property in a JSON text. jsonc-parser's own edits would lay out its neighbours anew.
import { type Node, findNodeAtLocation, parseTree } from 'jsonc-parser';

/** As the first property of the object at `keys`, which has to exist. */
export function withProperty(text: string, keys: string[], name: string, value: unknown): string {
  const { offset, length, children: [first] = [] } = nodeAt(text, keys);
  const property = `${JSON.stringify(name)}: ${JSON.stringify(value, null, 1).replace(/\n */g, ' ')}`;
  if (!first) return spliced(text, offset, offset + length, `{ ${property} }`);
  return spliced(text, first.offset, first.offset, `${property},${text.slice(offset + 1, first.offset)}`);
}

export function withoutProperty(text: string, keys: string[], name: string): string {
  const { offset, length, children = [] } = nodeAt(text, keys);
  const at = children.findIndex((property) => property.children?.[0]?.value === name);
  const [previous, own, next] = [children[at - 1], children[at], children[at + 1]];
  if (!own) return text;
  if (next) return spliced(text, own.offset, next.offset, '');
  if (previous) return spliced(text, previous.offset + previous.length, own.offset + own.length, '');
  return spliced(text, offset, offset + length, '{}');
}

function nodeAt(text: string, keys: string[]): Node {
  return findNodeAtLocation(parseTree(text) as Node, keys) as Node;
}

function spliced(text: string, start: number, end: number, insert: string): string {
  return text.slice(0, start) + insert + text.slice(end);
}
