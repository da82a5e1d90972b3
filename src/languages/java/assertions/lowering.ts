import type { Lowering } from '../../assertions/lowering.ts';
import type { SyntaxNode } from '../../syntax/node.ts';

export interface JavaLowering extends Lowering {
  /** Java keeps variables apart from methods, so `reader = reader()` has two names in it. */
  variable(name: string | undefined): string;
  tests: Set<SyntaxNode>;
}
