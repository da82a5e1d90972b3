import { print, printJson } from './console.ts';
import { type Palette, paletteFor } from '../output/terminal.ts';
import { maskedData } from '../system/masking.ts';

/** Prints a command's result: the document with `--json`, otherwise its rendering. */
export function printResult<Document extends { version: 1 }>(
  flags: { json?: boolean },
  document: Document,
  render: (document: Document, palette: Palette) => string,
): void {
  if (flags.json) printJson(document);
  else print(render(maskedData(document), paletteFor(process.stdout)));
}
