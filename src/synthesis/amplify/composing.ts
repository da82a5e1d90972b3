// Moves statements between a file and a draft, and puts tests into a file.
import type { Patch } from '../../languages/mutations/rules.ts';
import type { SyntaxNode } from '../../languages/parse.ts';
import { KEPT_BREAK } from './draft.ts';

const indentOf = ({ startIndex, tree: { text } }: SyntaxNode): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', startIndex - 1) + 1))?.[0] ?? '';

/** Its text as it would stand at the margin, from `node` up to `end`. `strings` are the node types that keep their lines. */
export function dedented(node: SyntaxNode, strings: string[], end = node.endIndex): string {
  const kept = node.descendantsOfType(strings).filter(({ line, endLine }) => endLine > line);
  const indent = indentOf(node);
  return node.tree.text.slice(node.startIndex, end).replace(/\r?\n([ \t]*)/g, (_, spaces: string, offset: number) => {
    const at = node.startIndex + offset;
    const isKept = kept.some(({ startIndex, endIndex }) => startIndex < at && at < endIndex);
    return isKept ? KEPT_BREAK + spaces : `\n${spaces.slice(indent.length)}`;
  });
}

/** `text` goes after `declaration`, indented like it, with `gap` between the two. */
export function placedAfter(declaration: SyntaxNode, text: string, gap: string): Patch {
  const { endIndex, tree } = declaration;
  const comment = /^[ \t]*(\/\/|#)[^\r\n]*/.exec(tree.text.slice(endIndex))?.[0] ?? '';
  const at = endIndex + comment.length;
  const lines = gap + text.replace(/^(?=.)/gm, indentOf(declaration)).replaceAll(KEPT_BREAK, '\n');
  return { start: at, end: at, replacement: lines };
}

/** Of tests within tests only the outer go, and none that holds a seed. Without a `filler`, the blank lines before go too. */
export function removalsOf(nodes: SyntaxNode[], seeds: SyntaxNode[], filler: string | undefined): Patch[] {
  const free = nodes.filter((node) => !seeds.some((seed) => seed !== node && node.contains(seed)));
  return free
    .filter((node) => !free.some((other) => other !== node && other.contains(node)))
    .map(({ startIndex, endIndex, tree }) => ({
      start: filler === undefined ? tree.text.slice(0, startIndex).trimEnd().length : startIndex,
      end: endIndex,
      replacement: filler ?? '',
    }));
}

export const patched = (text: string, patches: Patch[]): string =>
  patches
    .toSorted((one, other) => one.start - other.start || one.end - other.end)
    .reduceRight(
      (result, { start, end, replacement }) => result.slice(0, start) + replacement + result.slice(end),
      text,
    );
