// Lines of heal's inside a user's file, between two comments, so that they can be taken out to the byte.
import { eolOf } from '../../system/files.ts';

const START = '# heal: start';
const END = '# heal: end';

/** `at` is the start of a line, or the end of the text. */
export function insertBlock(text: string, lines: string[], at = text.length): string {
  const newline = eolOf(text);
  const block = [START, ...lines, END].join(newline);
  const lineIsOpen = at > 0 && text[at - 1] !== '\n';
  return text.slice(0, at) + (lineIsOpen ? newline + block : block + newline) + text.slice(at);
}

export function removeBlock(text: string): string {
  const block = `[ \\t]*${START}\\r?\\n[^]*?${END}`;
  return text.replace(new RegExp(`${block}\\r?\\n|(\\r?\\n)?${block}$`), '');
}
