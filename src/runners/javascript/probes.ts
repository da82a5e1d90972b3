// Where a file's statements and branches begin, counted as Istanbul counts them, so that the figures can be compared.
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { SyntaxLimitError } from '../../languages/limits.ts';
import { type SyntaxNode, parseFile } from '../../languages/parse.ts';

/** How often the code at an offset of the file's text ran. */
export type CountAt = (offset: number) => number;

export interface Probes {
  statements: { line: number; offset: number }[];
  /** An `if` with no `else` has a second way, taken when the code at `from` ran more often than its one arm. */
  branches: { line: number; arms: number[]; from?: number }[];
}

type Ignoring = 'next' | 'all' | 'file' | undefined;
type Found = SyntaxNode | null | undefined;

const STATEMENTS =
  /^(expression|break|continue|debugger|return|throw|try|if|for|for_in|while|do|switch|with|labeled)_statement$/;
const INITIALISED = /^(variable_declarator|(public_)?field_definition)$/;
const LOGICAL = new Set(['&&', '||', '??']);
const IGNORE_HINT = /^\/[/*]\s*(?:istanbul|c8|v8|node:coverage) (ignore (?:file|next|start|stop)|disable|enable)\b/;
const IGNORED_AFTER: Record<string, Ignoring> = {
  'ignore file': 'file',
  'ignore next': 'next',
  'ignore start': 'all',
  disable: 'all',
};

/** Undefined when the file cannot be parsed, or a comment asks to leave it out. */
export async function probesOf(file: string, text: string): Promise<Probes | undefined> {
  const parsed = await parseFile(file, text).catch((error: unknown) => {
    if (!(error instanceof SyntaxLimitError)) throw error;
  });
  const found = parsed && nodesIn(parsed.root);
  if (!found) return undefined;
  const probes: Probes = { statements: [], branches: [] };
  for (const node of found.counted) addProbes(probes, node);
  for (const branch of probes.branches.filter(({ from }) => from === undefined)) {
    branch.arms = branch.arms.filter((arm) => !found.ignored.has(arm));
  }
  return probes;
}

/** The nodes that count, and the offsets of those that an `ignore next` takes out. Undefined after an `ignore file`. */
function nodesIn(root: SyntaxNode): { counted: SyntaxNode[]; ignored: Set<number> } | undefined {
  const counted: SyntaxNode[] = [];
  const ignored = new Set<number>();
  const pending = [root];
  let ignoring: Ignoring;
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'comment') {
      ignoring = afterComment(node.text, ignoring);
      if (ignoring === 'file') return undefined;
    } else if (ignoring === 'next') {
      ignored.add(node.startIndex);
      ignoring = undefined;
    } else if (node.type !== 'ambient_declaration') {
      if (!ignoring) counted.push(node);
      for (const child of node.children.filter(({ isNamed }) => isNamed).reverse()) pending.push(child);
    }
  }
  return { counted, ignored };
}

function afterComment(text: string, ignoring: Ignoring): Ignoring {
  const hint = IGNORE_HINT.exec(text)?.[1];
  return hint ? IGNORED_AFTER[hint] : ignoring;
}

function addProbes({ statements, branches }: Probes, node: SyntaxNode): void {
  const statement = statementIn(node);
  if (statement) statements.push({ line: statement.line, offset: node.startIndex });
  const arms = armsOf(node).flatMap((arm) => arm?.startIndex ?? []);
  const isOneArmed = node.type === 'if_statement' && arms.length === 1;
  if (arms.length > 0) branches.push({ line: node.line, arms, ...(isOneArmed && { from: node.startIndex }) });
}

function statementIn(node: SyntaxNode): Found {
  if (INITIALISED.test(node.type)) return node.childForFieldName('value');
  if (node.type === 'arrow_function')
    return node.childForFieldName('body')?.type === 'statement_block' ? undefined : node.childForFieldName('body');
  const isDirective = node.type === 'expression_statement' && node.namedChildren.find(isCode)?.type === 'string';
  return STATEMENTS.test(node.type) && !isDirective ? node : undefined;
}

function armsOf(node: SyntaxNode): Found[] {
  if (node.type === 'if_statement')
    return [node.childForFieldName('consequence'), node.childForFieldName('alternative')?.namedChildren.find(isCode)];
  if (node.type === 'ternary_expression')
    return [node.childForFieldName('consequence'), node.childForFieldName('alternative')];
  if (node.type === 'switch_statement') return node.childForFieldName('body')?.namedChildren.filter(isCode) ?? [];
  let outer = node.parent;
  while (isLogical(node) && outer?.type === 'parenthesized_expression') outer = outer.parent;
  return isLogical(node) && !isLogical(outer) ? operandsOf(node) : [];
}

function isCode(node: SyntaxNode): boolean {
  return node.type !== 'comment';
}

function isLogical(node: Found): boolean {
  return node?.type === 'binary_expression' && LOGICAL.has(node.childForFieldName('operator')?.type ?? '');
}

function operandsOf(node: Found): Found[] {
  if (node?.type === 'parenthesized_expression') return operandsOf(node.namedChildren.find(isCode));
  return node && isLogical(node)
    ? [node.childForFieldName('left'), node.childForFieldName('right')].flatMap(operandsOf)
    : [node];
}

/** A line or branch is hit when any of the loads ran it. With no loads, nothing is. */
export function coverageOf({ statements, branches }: Probes, loads: CountAt[]): FileCoverage {
  const ran = (offset: number): boolean => loads.some((countAt) => countAt(offset) > 0);
  const hit = new Set(statements.filter(({ offset }) => ran(offset)).map(({ line }) => line));
  const lines = [...new Set(statements.map(({ line }) => line))].sort((a, b) => a - b);
  const byLine = new Map<number, FileCoverage['branches'][number]>();
  for (const { line, arms, from } of branches) {
    const passedOver = from === undefined ? [] : [loads.some((countAt) => countAt(from) > countAt(arms[0] ?? from))];
    const taken = [...arms.map(ran), ...passedOver];
    const { found = 0, hit: earlier = 0 } = byLine.get(line) ?? {};
    byLine.set(line, { line, found: found + taken.length, hit: earlier + taken.filter(Boolean).length });
  }
  return {
    hitLines: lines.filter((line) => hit.has(line)),
    missedLines: lines.filter((line) => !hit.has(line)),
    branches: [...byLine.values()].sort((a, b) => a.line - b.line),
  };
}

export async function unloadedCoverage(file: string, text: string): Promise<FileCoverage | undefined> {
  const probes = await probesOf(file, text);
  return probes && coverageOf(probes, []);
}
