// What a file with errors may cost. A file without any never comes here.
import { memoizeWeakly } from '../../system/collections.ts';
import { SyntaxLimitError } from '../limits.ts';
import type { Grammar } from './grammar.ts';
import type { SyntaxNode } from './node.ts';

/** Parses a rewrite of one file. Undefined once that file has had its share of work. */
export type Retry = (rewrite: () => string) => SyntaxNode | undefined;

const MOST_RETRIES = 120;
const MOST_CHARACTERS = 4_000_000;
/** Text with more errors than this may be no code at all, and each parse of such text is slow. */
export const MANY_ERRORS = 200;
const RETRIES_WITH_MANY_ERRORS = 4;

export function retrying(grammar: Grammar, shown: string, first: SyntaxNode): Retry {
  const most = first.descendantsOfType('ERROR').length > MANY_ERRORS ? RETRIES_WITH_MANY_ERRORS : MOST_RETRIES;
  let left = Math.min(most, MOST_CHARACTERS / shown.length);
  return (rewrite) => {
    if (left-- <= 0) return undefined;
    try {
      return grammar(rewrite(), shown, true);
    } catch (error) {
      if (!(error instanceof SyntaxLimitError)) throw error;
      left = 0;
      return undefined;
    }
  };
}

/** The outermost ERROR nodes, and the tokens that the parser took as missing, in source order. */
export const errorsIn = memoizeWeakly((root: SyntaxNode): readonly SyntaxNode[] => {
  const errors: SyntaxNode[] = [];
  const pending = root.hasError ? [root] : [];
  for (let node; (node = pending.pop());) {
    const inner = node.type === 'ERROR' ? [] : node.children.filter((child) => child.hasError);
    if (inner.length === 0) errors.push(node);
    for (const child of inner.reverse()) pending.push(child);
  }
  return errors;
});
