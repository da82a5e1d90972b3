import type { ParsedFile } from '../../languages/parse.ts';
import { survey } from '../../languages/syntax/survey.ts';
import type { Target } from '../../targets/target.ts';
import type { Trial } from './trial.ts';

type Range = [first: number, last: number];

/** A target, and the functions of its file through which a test may get to it. */
export class Aim {
  readonly target: Target;
  /** The target's own range comes first. */
  readonly approaches: Range[];

  constructor(target: Target, approaches: Range[]) {
    this.target = target;
    this.approaches = approaches;
  }

  holds = (line: number): boolean => within(this.target.lines, line);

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
    return new Aim(target, [target.lines, ...[...leading].map(({ range }) => range)]);
  });
}
