// What a language says about its decisions, and how it spells their probes.
import type { Wrap } from '../mutations/wraps.ts';
import type { SyntaxNode } from '../syntax/node.ts';

export type Connective = 'and' | 'or' | 'not';

/** The text before a range, and after it. */
export type Around = [before: string, after: string];

/**
 * A path is the sum of the weights of the conditions that were true. While an expression runs, that sum lies on the
 * interpreter's own stack, so no variable is needed, and recursion, a pause or a throw cannot mix two evaluations up.
 */
export interface Probes {
  /** A decision that is one condition, where only its truth is used. */
  alone(id: number): Around;
  /** With `isTested` false, the original never asks for its truth. An operand that is no condition weighs 0. */
  operand(weight: number, isTested: boolean): Around;
  /** `operator` stands in for the operator, and the others go around the whole. */
  connective(kind: Connective): { around: Around; operator: string };
  /** Logs the path, and starts a new one. */
  decision(id: number): Around;
  /** Gives the expression's value back, or only its truth. */
  expression(isTested: boolean): Around;
  /** Defines what the probes call, and logs that the file was loaded. */
  runtime(root: SyntaxNode, log: string): Wrap[];
}

export interface ConditionRules {
  /** The same text, where the grammar gives some operator the wrong operands. */
  reread?(root: SyntaxNode): SyntaxNode;
  /** The node types that test an expression, each with the way to find it. */
  tests: Readonly<Record<string, (node: SyntaxNode) => SyntaxNode | null | undefined>>;
  /** The node types that may be an `and` or an `or`. */
  junctions: readonly string[];
  /** The node type of a conditional expression. */
  choice: string;
  connectiveOf(node: SyntaxNode): Connective | undefined;
  /** Its truth is written in the source, so it is no condition. */
  isConstant(node: SyntaxNode): boolean;
  /** As the last operand it is what the others choose, as in `list || []`. */
  isResult(node: SyntaxNode): boolean;
  /** No test could give it both outcomes. */
  isExempt(expression: SyntaxNode): boolean;
  /** Why a probe in it would change what the program does. */
  obstacleTo(expression: SyntaxNode, operands: SyntaxNode[]): string | undefined;
  /** Whether a statement that the coverage report lacks was left out on purpose, in a file with this text. */
  mayExclude(text: string): boolean;
  /** `fileId` is the id under which the file logs that it was loaded. */
  probes(fileId: number): Probes;
  /** Probes hide from a type checker what a condition proves, so it is told to pass over the files of this kind. */
  typeChecks?: { appliesTo(path: string, text: string): boolean; silence(root: SyntaxNode): Wrap };
}

/** What a line of the log, `ID PATH`, has in place of a path. */
export const ENTERED = -1;
export const TRUTH_UNKNOWN = -2;
