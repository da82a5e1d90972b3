import { ABOUT_NEXT_LINE, LIVE_OPENING, LIVE_WORDS, guessLineComment } from '../../languages/comments.ts';
import { type TestCode, readTestCode } from '../../languages/edits/test-code.ts';
import { type Member, bodiesOf, membersOf } from '../fence/members.ts';
import { applySplices } from '../../languages/edits/splice.ts';

/** Any text as lines that fit the comment. Its own line breaks become spaces. */
export type WrapText = (text: string) => string[];

export interface TestComment {
  /** Where the test starts. */
  line: number;
  /** A text to wrap, or what makes its lines. */
  comment: string | ((wrap: WrapText) => string[]);
}

/** Within the limit of every common linter. */
const WIDTH = 79;
/** For the words of a deeply indented comment. */
const LEAST_WIDTH = 48;

/** The text with a comment above each of the given tests, and above their decorators or attributes. */
export async function commentAbove(path: string, text: string, comments: TestComment[]): Promise<string> {
  const code = await readTestCode(path, text);
  const mark = code?.rules.lineComment ?? guessLineComment(path);
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n';
  const splices = comments.map(({ line, comment }) => {
    const start = (code && startOfTest(code, membersOf(code), line)) ?? startOfLine(text, line);
    const lead = text.slice(text.lastIndexOf('\n', start - 1) + 1, start).replace('\uFEFF', '');
    const indentation = /^[ \t]*/.exec(lead)?.[0] ?? '';
    const fit: WrapText = (words) => wrap(words, Math.max(WIDTH - indentation.length - mark.length - 1, LEAST_WIDTH));
    const lines = (typeof comment === 'string' ? fit(comment) : comment(fit)).map((words) => `${mark} ${words}`);
    const opening = lead === indentation ? [] : [''];
    return { start, end: start, text: [...opening, ...lines, ''].join(lineEnd + indentation) };
  });
  return applySplices(text, splices);
}

function startOfTest(code: TestCode, members: Member[], line: number): number | undefined {
  const at = members.findIndex(({ tests }) => tests.some((test) => test.line === line));
  const [previous, member] = [members[at - 1], members[at]];
  if (!member) return undefined;
  if (!member.ownTests.some((test) => test.line === line))
    return startOfTest(code, bodiesOf(code, member).flat(), line);
  return previous?.term.kind === 'comment' && ABOUT_NEXT_LINE.test(previous.text) ? previous.start : member.start;
}

/** After its indentation. */
function startOfLine(text: string, line: number): number {
  return new RegExp(`^(?:[^\\n]*\\n){0,${Math.max(line - 1, 0)}}[ \\t]*`).exec(text)?.[0].length ?? 0;
}

export function wrap(comment: string, width: number): string[] {
  const words = comment.replace(LIVE_WORDS, '$1 ').match(/[^\s\p{Cc}\p{Cf}\p{Cs}]+/gu) ?? [];
  const lines: string[] = [];
  for (const word of words) {
    const line = lines.at(-1);
    const staysOnLine = line !== undefined && (line.length + word.length < width || LIVE_OPENING.test(word));
    if (staysOnLine) lines[lines.length - 1] = `${line} ${word}`;
    else lines.push(word);
  }
  // In C a backslash at the end of a line would draw the next line into the comment.
  return lines.map((line) => line.replace(/\\$/, '\\.'));
}
