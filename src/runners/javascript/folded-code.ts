// A build drops comments and types, folds constants into their uses, and shakes out functions that nothing calls.
import type { SyntaxNode } from '../../languages/parse.ts';
import { memoize } from '../../system/collections.ts';
import { type CountAt, lastAtMost } from './v8-dump.ts';

const BLOCKS = /^(program|statement_block|class_body|switch_(case|default))$/;
/** What is directly inside one of these may not run, though it does. */
const GUARDS = /^(arrow_function|else_clause|(if|for|for_in|while)_statement)$/;

/** Code that left no trace ran if the next code of its block did. At the top of a file, any code will do. */
export function withNeighbours(root: SyntaxNode, countAt: CountAt): (offset: number) => number {
  const partsOf = memoize(({ children }: SyntaxNode) => ({
    children,
    starts: children.map((each) => each.startIndex),
  }));
  const blockAround = (offset: number): SyntaxNode => {
    let block = root;
    for (let node = root; ;) {
      const { children, starts } = partsOf(node);
      const child = children[lastAtMost(starts, offset)];
      if (!child || child.endIndex <= offset) return block;
      if (BLOCKS.test(child.type) || (GUARDS.test(node.type) && offset > node.startIndex)) block = child;
      node = child;
    }
  };
  let loaded: number | undefined;
  return (offset) => {
    const own = countAt(offset);
    if (own !== undefined) return own;
    const block = blockAround(offset);
    const { starts } = partsOf(block);
    if (block === root) return (loaded ??= Number(starts.some((start) => countAt(start))));
    const next = starts.find((start) => start > offset && countAt(start) !== undefined);
    return next === undefined ? 0 : (countAt(next) ?? 0);
  };
}
