import { type Palette, paletteFor } from '../output/terminal.ts';

export function printJson(document: object): void {
  process.stdout.write(`${JSON.stringify(document, null, 2)}\n`);
}

/** Prints a command's result: the document with `--json`, otherwise its rendering, which gets a final newline. */
export function printResult<Document extends { version: 1 }>(
  flags: { json?: boolean },
  document: Document,
  render: (document: Document, palette: Palette) => string,
): void {
  if (flags.json) printJson(document);
  else process.stdout.write(`${render(document, paletteFor(process.stdout))}\n`);
}
