import { type KnownIo, knownIo } from '../../languages/io/known-io.ts';
import type { MutationRules } from '../../languages/mutations/rules.ts';
import { type SyntaxNode, parseFile } from '../../languages/parse.ts';
import type { FoundFunction } from '../../languages/syntax/functions.ts';
import { survey } from '../../languages/syntax/survey.ts';

/** The first and the last, 1-based. */
export type LineSpan = readonly [number, number];

/** A production file, read for mutation. */
export interface Source {
  path: string;
  root: SyntaxNode;
  rules: MutationRules;
  io: KnownIo;
  /** Matches the callee of a call that only logs. */
  logs: RegExp;
  /** Named or not. */
  functionTypes: string[];
  functions: FoundFunction[];
  testCode: SyntaxNode[];
}

/** Undefined when heal has no grammar for the file. */
export async function readSource(path: string, text: string): Promise<Source | undefined> {
  const file = await parseFile(path, text);
  if (!file) return undefined;
  const { functions, testCode } = survey(file);
  const [rules, { logs }, io] = await Promise.all([file.language.mutations(), file.language.io(), knownIo()]);
  const functionTypes = Object.keys(file.syntax.functions);
  return { path, root: file.root, rules, io, logs, functionTypes, functions, testCode };
}

/** Keywords that are spelt like a type are left out. */
export function nodesIn(scope: SyntaxNode, types: readonly string[]): SyntaxNode[] {
  return scope.descendantsOfType(types).filter((node) => node.isNamed);
}

/** The innermost. */
export function functionAt({ functions }: Source, start: number, end = start + 1): FoundFunction | undefined {
  return functions.findLast(({ node }) => node.startIndex <= start && end <= node.endIndex);
}

/** Before the body of its function: among the parameters, for one. */
export function isInHead(source: Source, index: number): boolean {
  return index < (functionAt(source, index)?.node.childForFieldName('body')?.startIndex ?? 0);
}

export function holds([first, last]: LineSpan, line: number): boolean {
  return first <= line && line <= last;
}

/** The child of a block that holds the node. */
export function statementOf({ rules }: Source, node: SyntaxNode): SyntaxNode {
  let statement = node;
  while (statement.parent && !rules.blocks.includes(statement.parent.type)) statement = statement.parent;
  return statement;
}
