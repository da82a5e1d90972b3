// The pinned grammars lack some newer syntax. Text of the same length stands in for it, so every position holds.
import type { Grammar } from './grammar.ts';
import type { SyntaxNode } from './node.ts';
import { errorsIn, MANY_ERRORS, type Retry, retrying } from './retries.ts';

/**
 * Turns the matches of a global pattern into blanks, or with `_` into a name. A function gives the text that stands in
 * for a match, which is padded with blanks, and so may join lines.
 */
export type TextRepair = RegExp | [pattern: RegExp, filler: string | ((match: string) => string)];

export interface Mends {
  /** These keep the meaning of any code that they match. */
  anywhere?: readonly TextRepair[];
  /** These could match other code, so each is tried beside the errors alone, and stays only if it helps. */
  nearErrors?: readonly TextRepair[];
  /** The grammar for mended text, if it is another. */
  fallback?: Grammar;
}

interface Attempt {
  text: string;
  root: SyntaxNode;
}

type Place = (start: number, end: number) => boolean;

export function mended(text: string, mends: readonly TextRepair[], isWanted: Place = () => true): string {
  return mends.reduce<string>((rest, mend) => {
    const [pattern, filler] = Array.isArray(mend) ? mend : [mend, ' '];
    return rest.replace(pattern, (match, ...more: unknown[]) => {
      const start = more.find((each) => typeof each === 'number') as number;
      if (!isWanted(start, start + match.length)) return match;
      return typeof filler === 'string' ? match.replace(/[^\n]/g, filler) : filler(match).padEnd(match.length);
    });
  }, text);
}

/** Parses again, with the mends, only when the first parse has errors. */
export function mending(grammar: Grammar, { anywhere = [], nearErrors = [], fallback = grammar }: Mends): Grammar {
  return (text, shown = text) => {
    const first = grammar(text, shown);
    if (!first.hasError) return first;
    const retry = retrying(fallback, shown, first);
    const plain = mended(text, anywhere);
    const root = plain === text && fallback === grammar ? first : retry(() => plain);
    if (!root) return first;
    const best = mendNearErrors({ text: plain, root }, nearErrors, retry).root;
    return brokenLength(best) < brokenLength(first) ? best : first;
  };
}

function mendNearErrors(start: Attempt, mends: readonly TextRepair[], retry: Retry): Attempt {
  const known = new Map<string, SyntaxNode | undefined>([[start.text, start.root]]);
  const apply = (from: Attempt, choice: readonly TextRepair[]): Attempt => {
    const text = from.root.hasError ? mended(from.text, choice, besideErrors(from.root)) : from.text;
    if (!known.has(text))
      known.set(
        text,
        retry(() => text),
      );
    const root = known.get(text);
    return root ? { text, root } : from;
  };
  const better = (old: Attempt, next: Attempt): Attempt =>
    brokenLength(next.root) < brokenLength(old.root) ? next : old;
  let best = start;
  for (let before; before !== best && best.root.hasError;) {
    before = best;
    for (const mend of mends) best = better(best, apply(best, [mend]));
    if (before !== best) continue;
    // Mending one fault may bare another that looks worse, so these go on for a while without a gain.
    for (const choice of [...mends.map((mend) => [mend]), mends]) {
      for (const from of new Set([best, start])) {
        if (best.root.hasError) best = better(best, apply(apply(apply(from, choice), choice), choice));
      }
    }
  }
  return best;
}

/** A parser often stumbles a line or two from the cause. */
function besideErrors(root: SyntaxNode): Place {
  if (errorsIn(root).length > MANY_ERRORS) return () => true;
  const { text } = root.tree;
  const lineEnd = (from: number): number => text.indexOf('\n', from) + 1 || text.length;
  const lineStart = (from: number): number => Math.max(text.lastIndexOf('\n', from - 1), 0);
  const spans = errorsIn(root).map(({ startIndex, endIndex }) => ({
    from: lineStart(lineStart(lineStart(startIndex))),
    to: lineEnd(lineEnd(endIndex)),
  }));
  return (start, end) => spans.some(({ from, to }) => start <= to && end >= from);
}

function brokenLength(root: SyntaxNode): number {
  return errorsIn(root).reduce((sum, error) => sum + error.endIndex - error.startIndex + 1, 0);
}
