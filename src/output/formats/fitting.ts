// Markdown that fits where it is posted, whatever the repository holds.
import { inlineCode, plainText, table } from '../../system/markdown.ts';
import { printable } from '../terminal.ts';

/** A comment on GitHub takes 65,536 characters, which is the least among the places where this goes. */
const MOST_BYTES = 60_000;
const LONGEST_TEXT = 400;

export const clipped = (text: string): string =>
  printable(text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);
export const code = (text: string): string => inlineCode(clipped(text));
export const words = (text: string): string => plainText(clipped(text));

/** Renders with as many rows in each table as will fit, up to `wanted`. */
export function fitted(wanted: number, render: (rows: number) => string[]): string {
  for (let rows = Math.min(wanted, 1000); ; rows = Math.floor(rows * 0.7)) {
    const text = render(rows).filter(Boolean).join('\n\n');
    if (rows === 0 || Buffer.byteLength(text) <= MOST_BYTES) return text;
  }
}

export function tableOf<Item>(head: string[], items: Item[], most: number, rowOf: (item: Item) => string[]): string {
  if (items.length === 0) return '';
  const more = items.length > most ? `\n\nAnd ${items.length - most} more.` : '';
  return table([head, ...items.slice(0, most).map(rowOf)]) + more;
}
