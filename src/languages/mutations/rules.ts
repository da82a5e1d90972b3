import type { TextRange } from '../edits/term.ts';
import type { NodeTypes } from '../syntax/node-types.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import type { ByType } from '../syntax/syntax.ts';
import type { SchemataRules } from './schemata.ts';

/** In the order in which they are tried: the subtle ones make the better evidence. */
export const MUTATION_KINDS = [
  'boundary',
  'operator',
  'condition',
  'error',
  'return',
  'literal',
  'statement',
  'body',
  'fix',
] as const;
export type MutationKind = (typeof MUTATION_KINDS)[number];

/** One small fault: `node` is replaced by `text`. */
export interface Change {
  kind: MutationKind;
  node: SyntaxNode;
  text: string;
  /** What a reader is told that the node becomes, where `text` has more in it to please a compiler. */
  reads?: string;
  /** It takes away what keeps the code from crashing, so a crash is how a test notices. */
  crashes?: boolean;
  /** Where `text` goes in, if it replaces nothing. */
  at?: number;
}

/** Text that takes the place of a range, which may be empty. */
export interface Patch extends TextRange {
  replacement: string;
}

/** How to put faults into one language. The lists hold node types. */
export interface MutationRules extends NodeTypes {
  changes: ByType<Change[]>;
  /** Nothing inside these is changed: types, imports, annotations. */
  inert: readonly string[];
  /** The same for a statement at the top of a file that only tells tools about it. */
  isDeclaration?(statement: SyntaxNode): boolean;
  /** Whether the node raises an error on purpose. It is asked of `exits` and `calls`. */
  throws(node: SyntaxNode): boolean;
  /** Makes a function throw on entry, and still compile. */
  canary(body: SyntaxNode): Patch;
  /** Makes a function return on entry, where a value for that can be written. */
  skip?(body: SyntaxNode): Patch | undefined;
  /** Without these, the file is built again for each mutant. */
  schemata?: SchemataRules;
  /** Text for the end of a file that makes it fail to load or compile. */
  breaker: string;
  /** Adds code that runs as the file loads, where the end of the file is no place for it. */
  atLoad?(text: string, code: string, path: string): Patch;
  /** Left out where `project.setUpFunctions` tells the set-up by name. */
  trace?: SetUpTrace;
}

/** Shows by a run which functions a suite calls outside its tests. */
export interface SetUpTrace {
  isAvailable: boolean;
  /** Makes a function add a line of JSON to `log`: its `id`, then whether it runs in set-up, or else its stack. */
  instrument(body: SyntaxNode, log: string, id: number): Patch[];
  stacks?: StackRules;
}

export interface StackRules {
  /** Matches each frame, with its path and line as groups. */
  frame: RegExp;
  /** Matches the path of a frame that is not the project's own. */
  dependency: RegExp;
  runnerHook: RegExp;
  /** Matches a callee. */
  declaresTest: RegExp;
}
