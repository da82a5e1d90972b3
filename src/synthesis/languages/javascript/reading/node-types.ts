import type { SyntaxNode } from '../../../../languages/parse.ts';
import { partsOf } from '../../../../languages/syntax/reading.ts';

export { CLASSES, FUNCTIONS, LOOPS } from '../../../../languages/javascript/nodes.ts';

/** The name after a class's `extends`. */
export const baseNameOf = (type: SyntaxNode): string | undefined =>
  /^extends\s+([\w$]+)/.exec(partsOf(type).find((part) => part.type === 'class_heritage')?.text ?? '')?.[1];
