// The pinned grammars lack some newer syntax. Text of the same length stands in for it, so every position holds.
import type { Grammar } from './grammar.ts';
import type { SyntaxNode } from './node.ts';

/** Turns the matches of a global pattern into blanks, or with `_` into a name. */
export type Mend = RegExp | [pattern: RegExp, filler: string];

export function mended(text: string, mends: readonly Mend[]): string {
  return mends.reduce<string>((rest, mend) => {
    const [pattern, filler] = Array.isArray(mend) ? mend : [mend, ' '];
    return rest.replace(pattern, (match) => match.replace(/[^\n]/g, filler));
  }, text);
}

/** Parses a second time, with the mends and `fallback`, only when the first parse has errors. */
export function mending(grammar: Grammar, mends: readonly Mend[], fallback = grammar): Grammar {
  return (text, shown = text) => {
    const first = grammar(text, shown);
    if (!first.hasError) return first;
    const plain = mended(text, mends);
    if (plain === text && fallback === grammar) return first;
    const second = fallback(plain, shown);
    return brokenLength(second) < brokenLength(first) ? second : first;
  };
}

function brokenLength(root: SyntaxNode): number {
  if (!root.hasError) return 0;
  return root.descendantsOfType('ERROR').reduce((sum, error) => sum + error.endIndex - error.startIndex, 1);
}
