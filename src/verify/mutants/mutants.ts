import { mayHang } from '../../languages/mutations/hangs.ts';
import { type Change, MUTATION_KINDS, type MutationKind, type Patch } from '../../languages/mutations/rules.ts';
import type { SyntaxNode } from '../../languages/parse.ts';
import { UNCONFINED, withheldFor } from './caution.ts';
import { guardsIn } from './guards.ts';
import { changesWithIds } from './ids.ts';
import { loggingIn } from './logging.ts';
import { type LineSpan, type Source, nodesIn, readSource, statementOf } from './source.ts';

/** One small fault in a file. `start` and `end` count in the file's text. */
export interface Mutant extends Patch {
  /** Unique in the repository. It outlasts edits to other statements, to comments and to layout. */
  id: string;
  kind: MutationKind;
  line: number;
  /** Where its statement starts. Some coverage tools count only that line. */
  statementLine: number;
  /** For a reader, such as "`price < 0` becomes `price <= 0`". */
  description: string;
  /** It may keep a loop from ending, or a caller waiting. */
  mayHang: boolean;
  /** A crash may be the very fault, so any failure is a catch. */
  crashes?: boolean | undefined;
  /** For a fix that is undone. */
  commit?: string;
}

const LONGEST_QUOTE = 48;

/** The mutants of a range of lines, or of the whole file, in source order. Undefined when there is no grammar for it. */
export async function mutantsOf(
  path: string,
  text: string,
  lines?: LineSpan,
  caution = UNCONFINED,
): Promise<Mutant[] | undefined> {
  const source = await readSource(path, text);
  return source && mutantsIn(source, lines ?? [1, Infinity], caution);
}

export function applyMutant(text: string, { start, end, replacement }: Patch): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

export function mutantsIn(source: Source, lines: LineSpan, caution = UNCONFINED): Mutant[] {
  const { root, rules, testCode } = source;
  const declarations = root.namedChildren.filter((statement) => rules.isDeclaration?.(statement));
  const untouched = [...testCode, ...declarations, ...nodesIn(root, [...rules.inert, 'ERROR']), ...loggingIn(source)];
  const isGuard = guardsIn(source, caution.exposed);
  const mutants = changesWithIds(source, lines)
    .filter(({ node, text }) => text !== node.text)
    .filter((change) => !untouched.some((zone) => zone.contains(change.node)) && !isGuard(change))
    .filter(({ node }) => withheldFor(source, caution, node) === undefined)
    .map((change) => toMutant(source, change));
  const distinct = new Map(mutants.map((mutant) => [`${mutant.start} ${mutant.end} ${mutant.replacement}`, mutant]));
  return [...distinct.values()].sort((a, b) => a.start - b.start || rankOf(a) - rankOf(b));
}

/** For each named function, a mutant that skips its body. It shows a function that tests run and never check. */
export function withSkippedBodies(source: Source): Source {
  const { rules, functions, functionTypes } = source;
  const named = new Set(functions.map(({ node }) => node));
  const skipped = (node: SyntaxNode): Change[] => {
    const body = named.has(node) ? node.childForFieldName('body') : null;
    const patch = body && rules.skip?.(body);
    return patch ? [{ kind: 'body', node: body, text: patch.replacement, at: patch.start }] : [];
  };
  const changes = functionTypes.map((type) => [
    type,
    (node: SyntaxNode) => [...(rules.changes[type]?.(node) ?? []), ...skipped(node)],
  ]);
  return { ...source, rules: { ...rules, changes: { ...rules.changes, ...Object.fromEntries(changes) } } };
}

export function rankOf({ kind }: Mutant): number {
  return MUTATION_KINDS.indexOf(kind);
}

function toMutant(source: Source, change: Change & { id: string }): Mutant {
  const { id, kind, node, text, at } = change;
  // `if(x)return(a)` has no space to spare.
  const joins = /\w/.test(source.root.tree.text[(at ?? node.startIndex) - 1] ?? '') && /^\w/.test(text);
  return {
    id,
    kind,
    line: node.line,
    statementLine: statementOf(source, node).line,
    start: at ?? node.startIndex,
    end: at ?? node.endIndex,
    replacement: joins ? ` ${text}` : text,
    description: describe(change),
    mayHang: mayHang(source.rules, change),
    ...(change.crashes && { crashes: true }),
  };
}

/** An operator or a literal is shown with the expression around it, so that a reader can find it on its line. */
function describe({ kind, node, text, reads = text }: Change): string {
  if (kind === 'body') return 'the whole body is skipped';
  if (reads === '' && kind !== 'operator') return `${quote(node.text)} is removed`;
  if (kind === 'return' || (kind === 'error' && reads !== text))
    return `${/ value$/.test(reads) ? reads : quote(reads)} is returned for ${quote(node.text)}`;
  const isToken =
    kind !== 'condition' && node.namedChildren.length === 0 && node.children.length <= Number(kind === 'operator');
  const around = isToken && node.parent && oneLine(node.parent.text).length <= LONGEST_QUOTE ? node.parent : node;
  const [start, end] = [node.startIndex - around.startIndex, node.endIndex - around.startIndex];
  return `${quote(around.text)} becomes ${quote(applyMutant(around.text, { start, end, replacement: reads }))}`;
}

function oneLine(code: string): string {
  return code.replace(/\s*[\r\n]\s*/g, ' ').replace(/;$/, '');
}

export function quote(code: string): string {
  const characters = [...oneLine(code)];
  return `\`${characters.length > LONGEST_QUOTE + 4 ? `${characters.slice(0, LONGEST_QUOTE).join('')}...` : characters.join('')}\``;
}
