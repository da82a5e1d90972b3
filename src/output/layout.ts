// How the lines of a result are put together in a terminal.
import type { Palette } from './terminal.ts';

/** Each block's lines, with an empty line between blocks. A block with no lines is left out. */
export function joinBlocks(blocks: string[][]): string {
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

export function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** What the reader should not miss. */
export function cautions(lines: string[], palette: Palette): string[] {
  return lines.map((line) => `${palette.yellow('!')} ${line}`);
}
