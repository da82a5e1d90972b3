import type { TestDeclaration } from './declarations.ts';
import type { NodeTypes } from './node-types.ts';
import type { SyntaxNode } from './node.ts';
import type { Route } from './routes.ts';

/** Rules by node type. */
export type ByType<Value> = Readonly<Record<string, (node: SyntaxNode) => Value>>;

/** How to read one language's syntax trees. */
export interface Syntax {
  parse(text: string, extension: string): SyntaxNode;
  nodes: NodeTypes;
  /** A function's name: undefined for a nameless one, null for a signature with no body. */
  functions: ByType<string | undefined | null>;
  /** The name that a class, module or the like puts before those of its functions. */
  scopes: ByType<string | undefined>;
  /** A name for a nameless function that has no function around it to belong to. */
  nameOrphan(node: SyntaxNode): string | undefined;
  /** Tells which named functions inside `outer` can be called from outside it. By default, none. */
  exposureIn?(outer: SyntaxNode): (inner: SyntaxNode, name: string) => boolean;
  /** It need not look past `end`, an index in the text. */
  findRoutes?(root: SyntaxNode, end?: number): Route[];
  /** How many paths a node adds to its function. */
  decisions: ByType<number>;
  imports: ByType<string[]>;
  /** No node of `imports` can stand inside a test, so the search may stop where only tests are left. */
  importsOnlyAtTop?: true;
  /** Imports that have no node type of their own. */
  findOtherImports?(root: SyntaxNode): string[];
  /**
   * For a node type, some text that every such node holds. A file without that text is not searched for the type,
   * which on small files saves most of the search.
   */
  keywords?: Readonly<Record<string, string>>;
  /** Whether a statement at the top of a file runs, as far as a coverage tool can tell. */
  isCode(statement: SyntaxNode): boolean;
  /** In source order. */
  findTests(root: SyntaxNode): TestDeclaration[];
  /** What a source file holds for its tests alone, such as a `#[cfg(test)]` module. By default, its tests and suites. */
  findTestCode?(root: SyntaxNode, tests: TestDeclaration[]): SyntaxNode[];
}
