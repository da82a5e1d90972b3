import type { RepoFiles } from '../pairing/repo-files.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import type { ByType } from '../syntax/syntax.ts';

/** Code that runs only when a condition holds, or only when it does not. */
export interface Guarded {
  condition: string;
  whenTrue?: SyntaxNode | null;
  whenFalse?: SyntaxNode | null;
}

/** Who could call a function by its name: its own file, the project's other files, or whoever imports its module. */
export type Visibility = 'file' | 'project' | 'importers';

export interface CallRules {
  /** Undefined for a function that may be called without its name: a method, a decorated handler, a hook. */
  reach(fn: SyntaxNode, text: string): Visibility | undefined;
  /** Whether only this repository can import the file. */
  isApplication(path: string, files: RepoFiles): boolean;
  /** A word that every import of the file holds. */
  importedAs(path: string): string;
  /** Whether an import, in a file with this text, has to name each function that it uses. */
  takesByName(specifier: string, text: string, imported: string): boolean;
}

/** What one language's code says about whether a gap in it matters. */
export interface TraitRules {
  /** The part of a node that raises or handles an error, if any does. */
  errorPaths: ByType<SyntaxNode | null | false>;
  /** Nodes that may tie code to a platform. */
  guards: ByType<Guarded | undefined>;
  /** Whether the function only hands a field or a constant in or out, or does nothing. */
  isTrivial(fn: SyntaxNode): boolean;
  /** Whether it is what an editor or a tool writes, however many branches it has. */
  isBoilerplate?(fn: SyntaxNode): boolean;
  isDeprecated(fn: SyntaxNode): boolean;
  /** Whether the function only reads the command line, wires things up and starts them. */
  isStartUp?(fn: SyntaxNode): boolean;
  /** Whether the function is defined only where an import fails. */
  isPolyfill?(fn: SyntaxNode): boolean;
  calls?: CallRules;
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
