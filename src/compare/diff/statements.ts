// Most reports have a record for only one line of a statement. The other lines count with that one.
import { CARRIES_ON, COMMENT_OR_BLANK, GOES_ON, TRAILING_COMMENT } from '../../languages/lexical.ts';
import { unlessPastLimit } from '../../languages/limits.ts';
import { type ParsedFile, type SyntaxNode, parseFile } from '../../languages/parse.ts';
import type { NodeTypes } from '../../languages/syntax/node-types.ts';

/** Gives the line whose record speaks for a line, if any does. */
export type RecordFinder = (line: number) => number | undefined;

export async function recordFinder(file: string, text: string, recorded: ReadonlySet<number>): Promise<RecordFinder> {
  const parsed = await parseFile(file, text).catch(unlessPastLimit);
  const find = parsed ? bySyntax(parsed, text, recorded) : byPunctuation(text, recorded);
  return (line) => (recorded.has(line) ? line : find(line));
}

function bySyntax({ root, syntax }: ParsedFile, text: string, recorded: ReadonlySet<number>): RecordFinder {
  const lines = [...text.matchAll(/[^\n]*\n?/g)];
  return (line) => {
    const { 0: own = '', index = 0 } = lines[line - 1] ?? {};
    if (own.trim() === '') return undefined;
    // A closing brace may end a block, and the rest of the line carry on the statement around it.
    const column = own.search(/[^\s}]/.test(own) ? /[^\s}]/ : /\}/);
    const node = root.namedDescendantForIndex(index + column, index + column + 1);
    return node.type.includes('comment') ? undefined : recordAround(node, syntax.nodes, recorded);
  };
}

function recordAround(
  inner: SyntaxNode,
  { blocks, bodies = [], clauses }: NodeTypes,
  recorded: ReadonlySet<number>,
): number | undefined {
  const isList = ({ type }: SyntaxNode): boolean => blocks.includes(type) || bodies.includes(type);
  for (let node = inner; node.parent && !isList(node); node = node.parent) {
    if (recorded.has(node.line)) return node.line;
    if (clauses.includes(node.type)) return undefined;
    if (isList(node.parent)) return valueRecordOf(node, recorded);
  }
  return undefined;
}

/** Istanbul records a declaration where its value begins, which may be on a later line. */
function valueRecordOf(statement: SyntaxNode, recorded: ReadonlySet<number>): number | undefined {
  const declaration = statement.childForFieldName('declaration') ?? statement;
  const line = (declaration.childForFieldName('value') ?? declaration.firstNamedChild?.childForFieldName('value'))
    ?.line;
  return line !== undefined && recorded.has(line) ? line : undefined;
}

/** For a language without a grammar. */
function byPunctuation(text: string, recorded: ReadonlySet<number>): RecordFinder {
  const records = new Map<number, number | undefined>();
  let previous = '';
  let record: number | undefined;
  for (const [at, own] of text.split('\n').entries()) {
    if (recorded.has(at + 1)) record = at + 1;
    else if (COMMENT_OR_BLANK.test(own)) continue;
    else if (!GOES_ON.test(previous) && !CARRIES_ON.test(own)) record = undefined;
    records.set(at + 1, record);
    previous = own.replace(TRAILING_COMMENT, '');
  }
  return (line) => records.get(line);
}
