// What a test says about itself.
import type { TestDeclaration } from '../../languages/parse.ts';

/** Tells the audit and `heal vet` to leave a test be. Its reason is in one of the two groups. */
export const KEEP_COMMENT =
  /(?:\bheal:keep\b|\bgstack:test-value\s+keep\b)(?:[ \t]+reason=(?:"([^"\n]*)"|'([^'\n]*)'))?/;

const NO_ERROR =
  /\b(not|never|no|without|n'?t|doesnt|dont|wont|shouldnt|cannot)\b( \w+){0,3}? (throw|rais|crash|panic|error|exception|fail|reject|blow|explod|hang|break|warn)|n't( \w+){0,2}? (throw|rais|crash|panic|error|fail|reject|blow|explod|hang|break)|\bno ?(throw|raise|op)\b/;
const BOUNDARY =
  /\b(empty|zero|negative|null|nil|none|undefined|missing|invalid|boundary|edge|limit|overflow|max(imum)?|min(imum)?|errors?|malformed|unknown|[45]\d\d)\b/;
const COMMENT_TYPES = ['comment', 'line_comment', 'block_comment'];
/** A line that may stand between a test and the comment about it, or that is that comment. */
export const COMMENT_OR_MARKER = /^\s*(\/[/*]|--|[*#@])/;

/** `doesNotThrow` and `test_does_not_raise` as plain words. */
export function plainWords(text: string): string {
  return text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_\s]+/g, ' ')
    .replaceAll('’', "'")
    .toLowerCase();
}

export function promisesNoError(words: string): boolean {
  return NO_ERROR.test(plainWords(words));
}

export function speaksOfBoundary(name: string): boolean {
  return BOUNDARY.test(plainWords(name));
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
