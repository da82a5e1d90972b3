import type { SyntaxNode } from '../syntax/node.ts';
import type { ByType } from '../syntax/syntax.ts';

/** Code that runs only when a condition holds, or only when it does not. */
export interface Guarded {
  condition: string;
  whenTrue?: SyntaxNode | null;
  whenFalse?: SyntaxNode | null;
}

/** What one language's code says about whether a gap in it matters. */
export interface TraitRules {
  /** The part of a node that raises or handles an error, if any does. */
  errorPaths: ByType<SyntaxNode | null | false>;
  /** Nodes that may tie code to a platform. */
  guards: ByType<Guarded | undefined>;
  /** Whether the function only hands a field or a constant in or out, or does nothing. */
  isTrivial(fn: SyntaxNode): boolean;
  isDeprecated(fn: SyntaxNode): boolean;
  /** The condition under which the whole file is built or loaded. */
  fileCondition?(path: string, text: string): string | undefined;
}

export const itself = (node: SyntaxNode): SyntaxNode => node;

/** For grammars that call the parts of an `if` condition, consequence and alternative. */
export function ifElse(node: SyntaxNode): Guarded {
  return {
    condition: node.childForFieldName('condition')?.text ?? '',
    whenTrue: node.childForFieldName('consequence'),
    whenFalse: node.childForFieldName('alternative'),
  };
}

/** The comments, decorators and attributes that stand directly before a node. */
export function preambleOf(node: SyntaxNode): string {
  let text = '';
  for (let at = node.previousNamedSibling; at && /comment$|^decorator$|^attribute_item$/.test(at.type);) {
    text = `${at.text}\n${text}`;
    at = at.previousNamedSibling;
  }
  return text;
}

/** The node and all around it, innermost first. */
export function lineageOf(node: SyntaxNode): SyntaxNode[] {
  const nodes = [];
  for (let at: SyntaxNode | null = node; at; at = at.parent) nodes.push(at);
  return nodes;
}

/** A field, a variable or a literal: `this.size`, `&self.name`, `0`, `"text"`. */
function isPlainValue(text: string): boolean {
  return /^(&(mut )?|\*)?[\p{L}\d_$#.]*$|^(["'])[^"'$]*\3$/u.test(text.trim());
}

/** Whether statements, as written, at most return a plain value or store plain values in fields. */
export function onlyMovesValues(statements: string[]): boolean {
  return statements.every((statement) =>
    statement
      .replace(/^return\b|;$/g, '')
      .split('=', 3)
      .every((side, position) => position < 2 && isPlainValue(side) && (position === 0 || side !== '')),
  );
}
