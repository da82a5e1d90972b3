import { createColors } from 'picocolors';

export type Palette = ReturnType<typeof createColors>;

/** Colour needs a terminal and no `NO_COLOR`. Given `undefined`, picocolors would colour any pipe in CI. */
export function paletteFor(stream: NodeJS.WriteStream): Palette {
  return createColors(stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb');
}

/** Control characters and bidirectional overrides, which could redraw or reorder a terminal's line. */
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** Text from the repository, made safe to show on one line of a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** The same for text whose line breaks and tabs should stay. */
export function printableBlock(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\n\t]+/g, printable);
}
