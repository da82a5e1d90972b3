interface Branch { kind: 'branch'; name: string; parent: Branch }
type Node = { kind: 'leaf'; of: string } | Branch;

export function label(node: Node): string {
  if (node.kind === 'branch') return node.name.toUpperCase();
  return node.of === 'birch' ? 'a birch leaf' : `a leaf of ${node.of}`;
}

export function remarkOf(text: string): string {
  if (!text.startsWith('^~#&!')) throw new Error('no remark');
  return 'Remark: ' + text.slice(5).replace('%', ' per ' + 'cent').replace('@', ' at ' + 'home');
}
