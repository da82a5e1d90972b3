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

type Found = SyntaxNode | null | undefined;

const STATEMENTS =
  /^(expression|break|continue|debugger|return|throw|try|if|for|for_in|while|do|switch|with|labeled)_statement$/;
const INITIALISED = /^(variable_declarator|(public_)?field_definition)$/;
const LOGICAL = new Set(['&&', '||', '??']);
const IGNORE_HINT = /^\/[/*]\s*(?:istanbul|c8|v8|node:coverage) (ignore (?:file|next|start|stop)|disable|enable)\b/;

/** Undefined when the file cannot be parsed, or a comment asks to leave it out. */
export async function probesOf(file: string, text: string): Promise<Probes | undefined> {
  const parsed = await parseFile(file, text).catch((error: unknown) => {
    if (!(error instanceof SyntaxLimitError)) throw error;
  });
  if (!parsed) return undefined;
  const probes: Probes = { statements: [], branches: [] };
  const pending = [parsed.root];
  const ignored = new Set<number>();
  let ignoring: 'next' | 'all' | undefined;
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'comment') {
      const hint = IGNORE_HINT.exec(node.text)?.[1];
      if (hint === 'ignore file') return undefined;
      if (hint) ignoring = /stop|enable/.test(hint) ? undefined : hint === 'ignore next' ? 'next' : 'all';
    } else if (ignoring === 'next') {
      ignored.add(node.startIndex);
      ignoring = undefined;
    } else if (node.type !== 'ambient_declaration') {
      if (!ignoring) addProbes(probes, node);
      for (const child of node.children.toReversed()) if (child.isNamed) pending.push(child);
    }
  }
  for (const branch of probes.branches)
    if (branch.from === undefined) branch.arms = branch.arms.filter((arm) => !ignored.has(arm));
  return probes;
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
