// Reads and writes comments, in the languages with a grammar and in those without.
import type { TestDeclaration } from './syntax/declarations.ts';

const COMMENT_TYPES = ['comment', 'line_comment', 'block_comment'];
/** Its group holds the words. */
export const LINE_COMMENT = /^\s*(?:\/\/+|#|--|;;|%%)\s?(.*?)\s*$/;
/** A line that may stand between a test and the comment about it, or that is that comment. */
export const COMMENT_OR_MARKER = /^\s*(\/[/*]|--|[*#@])/;
/** Comments that speak of the very next line, from which they must not be parted. */
export const ABOUT_NEXT_LINE = /-next-line|@ts-(expect-error|ignore)|prettier-ignore|biome-ignore|ignore next/;
/** A word that tools obey wherever it stands in a comment, or that ends or escapes one. A space disarms it. */
export const LIVE_WORDS = /(@(?=ts-|jsx|jest-|vitest-)|heal:(?=keep)|\\(?=u)|\?(?=>)|coding(?=[:=]))/g;
/** A word that tools obey at the start of a comment. It is kept on the line before. */
export const LIVE_OPENING =
  /^([@+#<]|(eslint|global|exported|istanbul|[cv]8|noqa|nolint|pragma|prettier|biome)\b|\w+:$)/;

/** For the languages that have no grammar. The rest of them take `//`. */
const MARKS: [RegExp, string][] = [
  [/\.(rb|sh|bash|bats|exs?|pl|t|r|jl|nim|cr|ps1|tcl|cmake|feature|robot)$/i, '#'],
  [/\.(lua|hs|elm|sql|ad[bs])$/, '--'],
  [/\.(clj[cs]?|el|lisp|scm|rkt)$/, ';;'],
  [/\.erl$/, '%%'],
];

export function guessLineComment(path: string): string {
  return MARKS.find(([pattern]) => pattern.test(path))?.[1] ?? '//';
}

/** The comments directly above a declaration, and the one that ends its last line. */
export function commentsAround({ node }: Pick<TestDeclaration, 'node'>): string {
  const { text } = node.tree;
  let start = text.lastIndexOf('\n', node.startIndex - 1) + 1;
  while (start > 0) {
    const above = text.lastIndexOf('\n', start - 2) + 1;
    if (above >= start || !COMMENT_OR_MARKER.test(text.slice(above, start))) break;
    start = above;
  }
  const after = /^[ \t;]*(\/[/*]|--|#).*/.exec(text.slice(node.endIndex, node.endIndex + 400))?.[0] ?? '';
  return `${text.slice(start, node.startIndex)}\n${after}`;
}

/** Its comments and docstring. */
export function remarksOf(test: TestDeclaration): string {
  const opening = test.callback?.childForFieldName('body')?.firstNamedChild?.firstNamedChild;
  const inside = [...test.node.descendantsOfType(COMMENT_TYPES), ...(opening?.type === 'string' ? [opening] : [])];
  return [commentsAround(test), ...inside.map(({ text }) => text)].join('\n');
}
