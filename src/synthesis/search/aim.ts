import type { ParsedFile, SyntaxNode } from '../../languages/parse.ts';
import { partsOf } from '../../languages/syntax/reading.ts';
import { survey } from '../../languages/syntax/survey.ts';
import type { Target } from '../../targets/target.ts';
import type { Trial } from './trial.ts';

type Range = [first: number, last: number];

/** A target, and the functions of its file through which a test may get to it. */
export class Aim {
  readonly target: Target;
  /** The target's own range comes first. */
  readonly approaches: Range[];

  private readonly focus: Range[];

  constructor(target: Target, approaches: Range[], focus: Range[] = []) {
    this.focus = focus;
    this.target = target;
    this.approaches = approaches;
  }

  holds = (line: number): boolean => within(this.target.lines, line);

  /** Whether the user pointed at the statement that holds it. */
  isInFocus = (line: number): boolean => this.focus.some((range) => within(range, line));

  isNear = (line: number): boolean => this.approaches.some((range) => within(range, line));

  isEnteredBy = ({ outcome }: Trial): boolean => outcome.lines.some(this.holds);
}

const within = ([first, last]: Range, line: number): boolean => first <= line && line <= last;

/** Callers are found by name, which errs towards too many. */
export function aimsAt(targets: Target[], file: ParsedFile): Aim[] {
  const functions = survey(file).functions.map(({ symbol, node }) => ({
    name: symbol
      .replace(/#\d+$/, '')
      .replace(/\.(\w+)$/, (whole, name: string) => (file.language.constructors?.includes(name) ? '' : whole))
      .split('.')
      .at(-1) as string,
    range: [node.line, node.endLine] as Range,
    words: new Set(node.text.match(/[#\p{L}\d_$]+/gu)),
  }));
  return targets.map((target) => {
    const leading = new Set(functions.filter(({ range }) => range.every((line) => within(target.lines, line))));
    for (const { name } of leading) {
      for (const caller of functions) if (caller.words.has(name)) leading.add(caller);
    }
    const focus = (target.focus ?? []).map((line) => statementFrom(file, line));
    return new Aim(target, [target.lines, ...[...leading].map(({ range }) => range)], focus);
  });
}

/** The lines of the outermost code that starts on the line, or on the next that has any. */
function statementFrom({ root, syntax }: ParsedFile, line: number): Range {
  let node: SyntaxNode | undefined = root;
  while (node && (node.line < line || syntax.nodes.blocks.includes(node.type)))
    node = partsOf(node).find(({ endLine }) => endLine >= line);
  return [Math.min(line, node?.line ?? line), node?.endLine ?? line];
}
