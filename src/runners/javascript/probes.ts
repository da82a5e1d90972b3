// Where a file's statements and branches begin, counted as Istanbul counts them, so that the figures can be compared.
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { unlessPastLimit } from '../../languages/limits.ts';
import { type ParsedFile, type SyntaxNode, parseFile } from '../../languages/parse.ts';
import type { Hints } from '../result.ts';
import { withNeighbours } from './folded-code.ts';
import { hintIn, ignoredLines } from './hints.ts';
import type { CountAt } from './v8-dump.ts';

/** The `else` that an `if` lacks is taken when the code at `from` ran more often than that at `instead`. */
type Arm = number | { from: number; instead: number };

export interface Probes {
  root: SyntaxNode;
  statements: { line: number; offset: number }[];
  branches: { line: number; isIf: boolean; arms: Arm[] }[];
}

type Found = SyntaxNode | null | undefined;

/** What the hints take out. A node is named by where it starts. */
interface Ignored {
  lines: Set<number>;
  nodes: Set<number>;
  /** The `if` statements whose `else` does not count, whether or not it is written. */
  elses: Set<number>;
}

const STATEMENTS =
  /^(expression|break|continue|debugger|return|throw|try|if|for|for_in|while|do|switch|with|labeled)_statement$/;
const INITIALISED = /^(variable_declarator|(public_)?field_definition)$/;
const LOGICAL = new Set(['&&', '||', '??']);

/** Undefined when the file cannot be parsed, or a comment asks to leave it out. */
export async function probesOf(file: string, text: string, hints: Hints = 'any'): Promise<Probes | undefined> {
  const parsed = await parseFile(file, text).catch(unlessPastLimit);
  const ignored: Ignored = { lines: ignoredLines(text, hints), nodes: new Set(), elses: new Set() };
  const counted = parsed && nodesIn(parsed, hints, ignored);
  if (!parsed || !counted) return undefined;
  const probes: Probes = { root: parsed.root, statements: [], branches: [] };
  for (const node of counted) {
    const statement = statementIn(node);
    if (statement && !ignored.lines.has(statement.line)) {
      probes.statements.push({ line: statement.line, offset: offsetOf(statement, node) });
    }
    const arms = countedArms(node, ignored);
    if (arms.length > 0) probes.branches.push({ line: node.line, isIf: node.type === 'if_statement', arms });
  }
  return probes;
}

/** The nodes that count, in the order of the text. Undefined after an `ignore file`. */
function nodesIn({ root, text }: ParsedFile, hints: Hints, ignored: Ignored): SyntaxNode[] | undefined {
  const counted: SyntaxNode[] = [];
  const pending = [root];
  let hint: string | undefined;
  let hintEnd = 0;
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'comment') {
      hint = hintIn(node.text, hints) ?? hint;
      hintEnd = node.endIndex;
      if (hint === 'file') return undefined;
      continue;
    }
    if (hint && isNextTo(text.slice(hintEnd, node.startIndex), node)) applyHint(hint, node, ignored);
    hint = undefined;
    if (ignored.nodes.has(node.startIndex) || node.type === 'ambient_declaration') continue;
    counted.push(node);
    for (const child of node.namedChildren.toReversed()) pending.push(child);
  }
  return counted;
}

/** A hint before a closing bracket or the word `else` is for nothing. */
function isNextTo(between: string, node: SyntaxNode): boolean {
  return between.trim() === '' && node.type !== 'else_clause';
}

function applyHint(hint: string, node: SyntaxNode, { nodes, elses }: Ignored): void {
  if (hint === 'next') nodes.add(node.startIndex);
  if (hint === 'next' || node.type !== 'if_statement') return;
  const arm = armsOf(node)[hint === 'if' ? 0 : 1];
  if (arm) nodes.add(arm.startIndex);
  if (hint === 'else') elses.add(node.startIndex);
}

function countedArms(node: SyntaxNode, { lines, nodes, elses }: Ignored): Arm[] {
  const all = armsOf(node);
  const arms: Arm[] = all.flatMap((arm) =>
    arm && !nodes.has(arm.startIndex) && !lines.has(arm.line) ? arm.startIndex : [],
  );
  const [only, other] = all;
  const lacksElse = node.type === 'if_statement' && !other && !elses.has(node.startIndex) && !lines.has(node.line);
  return only && lacksElse ? [...arms, { from: node.startIndex, instead: only.startIndex }] : arms;
}

/** At a function's own start V8 counts its calls, so a value that may be one is looked up at what holds it. */
function offsetOf(statement: SyntaxNode, holder: SyntaxNode): number {
  const isPlainBody = holder.type === 'arrow_function' && !/function|class/.test(statement.type);
  return (isPlainBody ? statement : holder).startIndex;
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

export function isTaken(arm: Arm, loads: CountAt[]): boolean {
  return loads.some((countAt) =>
    typeof arm === 'number' ? countAt(arm) : (countAt(arm.from) ?? 0) > (countAt(arm.instead) ?? 0),
  );
}

/** Whether a load ran the code at an offset, or what stands around it if a build dropped it or folded it away. */
export function ranIn(root: SyntaxNode, loads: CountAt[]): (offset: number) => boolean {
  const counters = loads.map((countAt) => withNeighbours(root, countAt));
  return (offset) => counters.some((countAt) => countAt(offset));
}

/** A line or branch is hit when any of the loads ran it. With no loads, nothing is. */
export function coverageOf({ root, statements, branches }: Probes, loads: CountAt[]): FileCoverage {
  const ran = ranIn(root, loads);
  const hit = new Set(statements.filter(({ offset }) => ran(offset)).map(({ line }) => line));
  const lines = [...new Set(statements.map(({ line }) => line))].sort((a, b) => a - b);
  const byLine = new Map<number, FileCoverage['branches'][number]>();
  for (const { line, arms } of branches) {
    const { found = 0, hit: earlier = 0 } = byLine.get(line) ?? {};
    const taken = arms.filter((arm) => isTaken(arm, loads));
    byLine.set(line, { line, found: found + arms.length, hit: earlier + taken.length });
  }
  return {
    hitLines: lines.filter((line) => hit.has(line)),
    missedLines: lines.filter((line) => !hit.has(line)),
    branches: [...byLine.values()].sort((a, b) => a.line - b.line),
  };
}

export async function unloadedCoverage(file: string, text: string, hints?: Hints): Promise<FileCoverage | undefined> {
  const probes = await probesOf(file, text, hints);
  return probes && coverageOf(probes, []);
}
