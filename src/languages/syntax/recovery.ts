// After an error the parser may make one heap of the rest of the file. Indentation still shows where statements end,
// so the few that do not parse can be found and blanked.
import type { TextRange } from '../edits/term.ts';
import type { SyntaxNode } from './node.ts';
import { type Retry, retrying } from './retries.ts';

/** A line, with the deeper ones below it and those that continue or close it. */
interface Statement extends TextRange {
  indent: number;
  inner: Statement[];
  /** Blanked, it leaves a name behind, for a body that may not be empty. */
  stub?: boolean;
}

const CONTINUES =
  /^(?:[)\]}>.{|&?:]|(?:else|elif|except|catch|finally|then|yield|where|end|extends|with(?!.*:\s*$))\b)/;
const DECORATES = /^(?:@[\w.]+(?:\(.*[(),[{]|\()?|#\[.*)$/;
const COMMENT = /^(?:\/\/|#(?![[!\w]))/;
const TEXT = [
  ...['string', 'template_string', 'string_literal', 'raw_string_literal', 'interpolated_string'],
  ...['comment', 'block_comment'],
];
const DEEPEST = 100;

/** The tree of the text without its broken statements, which `tree.setAside` lists. Undefined if there is none. */
export function withoutBrokenStatements(root: SyntaxNode): SyntaxNode | undefined {
  const { grammar, parsed, text } = root.tree;
  const statements = statementsOf(root);
  const search = new Search(parsed, retrying(grammar, text, root), statements);
  search.restore(statements);
  if (!search.root || search.blanked.size === 0) return undefined;
  search.root.tree.setAside = [...search.blanked].sort((a, b) => a.start - b.start);
  return search.root;
}

/** Starts from a blank text, and puts back whatever leaves it without an error. */
class Search {
  blanked: Set<Statement>;
  root: SyntaxNode | undefined;
  private isSpent = false;
  private readonly text: string;
  private readonly blank: string;
  private readonly retry: Retry;

  constructor(text: string, retry: Retry, statements: Statement[]) {
    this.text = text;
    this.blank = text.replace(/[^\n]/g, ' ');
    this.retry = retry;
    this.blanked = new Set(statements);
  }

  /** Halves a run of statements that is known not to parse. */
  restore(statements: Statement[]): void {
    if (this.isSpent) return;
    if (statements.length > 1) {
      const middle = statements.length >>> 1;
      for (const half of [statements.slice(0, middle), statements.slice(middle)]) {
        if (!this.accepts(half, [])) this.restore(half);
      }
      return;
    }
    const inner = statements[0]?.inner ?? [];
    const last = inner.at(-1);
    if (!last) return;
    if (this.accepts(statements, inner)) return this.restore(inner);
    last.stub = true;
    if (this.accepts(statements, inner)) return this.restore(inner);
    last.stub = false;
    if (inner.length > 1 && this.accepts(statements, inner.slice(1))) this.restore(inner.slice(1));
  }

  private accepts(restored: Statement[], except: Statement[]): boolean {
    const blanked = new Set([...this.blanked, ...except]);
    for (const statement of restored) blanked.delete(statement);
    const root = this.retry(() => this.without([...blanked]));
    this.isSpent = !root;
    if (!root || root.hasError) return false;
    [this.blanked, this.root] = [blanked, root];
    return true;
  }

  private without(spans: Statement[]): string {
    let text = '';
    for (const { start, end, stub } of spans.sort((a, b) => a.start - b.start)) {
      text += this.text.slice(text.length, start) + (stub ? 'x' : ' ') + this.blank.slice(start + 1, end);
    }
    return text + this.text.slice(text.length);
  }
}

function statementsOf(root: SyntaxNode): Statement[] {
  const file: Statement = { start: 0, end: 0, indent: -1, inner: [] };
  const open = [file];
  let decorated: Statement | undefined;
  for (const { start, end, indent, code } of linesOf(root)) {
    while ((open.at(-1) as Statement).indent > indent) open.pop();
    const last = open.at(-1) as Statement;
    const goesOn = last.indent === indent && (last === decorated || CONTINUES.test(code));
    if (!goesOn && last.indent === indent) open.pop();
    if (!goesOn && open.length < DEEPEST) {
      const statement = { start, end, indent, inner: [] };
      open.at(-1)?.inner.push(statement);
      open.push(statement);
    }
    if (DECORATES.test(code)) decorated = open.at(-1);
    else if (last === decorated && goesOn && !CONTINUES.test(code)) decorated = undefined;
    for (const statement of open) statement.end = end;
  }
  return file.inner;
}

/** The lines that hold code. A string or comment of several lines is part of the line where it starts. */
function linesOf(root: SyntaxNode): (TextRange & { indent: number; code: string })[] {
  const texts = root.descendantsOfType(TEXT).filter((node) => !node.hasError);
  const lines: ReturnType<typeof linesOf> = [];
  let next = 0;
  for (const { 0: line, 1: code = '', index } of root.tree.parsed.matchAll(/^[ \t]*(\S.*)/gm)) {
    while ((texts[next]?.endIndex ?? Infinity) <= index) next++;
    const [last, end, indent] = [lines.at(-1), index + line.length, line.length - code.length];
    if (last && (texts[next]?.startIndex ?? Infinity) < index) last.end = end;
    else if (!COMMENT.test(code)) lines.push({ start: index + indent, end, indent, code });
  }
  return lines;
}
