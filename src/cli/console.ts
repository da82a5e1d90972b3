import { masked, maskedData } from '../system/masking.ts';
import { type Palette, paletteFor, printable, printableBlock } from '../output/terminal.ts';

/** A command's result. Nothing else goes to stdout. */
export function print(text: string): void {
  process.stdout.write(`${masked(text)}\n`);
}

/** Only its strings are masked, so that it stays JSON. */
export function printJson(document: object): void {
  process.stdout.write(`${JSON.stringify(maskedData(document), null, 2)}\n`);
}

/** A line beside the result, as it is. */
export function printAside(text: string): void {
  process.stderr.write(`${masked(text)}\n`);
}

/** A warning or notice. */
export function warn(message: string): void {
  printAside(`${paletteFor(process.stderr).yellow('heal:')} ${printableBlock(message)}`);
}

/** Whether somebody is there to answer a question. */
export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** A yes-or-no question; check `canAsk` first. Closing the input is a no. */
export async function confirm(question: string, byDefault: boolean): Promise<boolean> {
  const { createInterface } = await import('node:readline');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  const answer = await new Promise<string>((resolve) => {
    terminal.on('close', () => resolve('no'));
    terminal.question(`${printableBlock(masked(question))} ${byDefault ? '[Y/n]' : '[y/N]'} `, resolve);
  });
  terminal.close();
  return answer.trim() === '' ? byDefault : /^y(es)?$/i.test(answer.trim());
}

export function isLiveTerminal(): boolean {
  return Boolean(process.stderr.isTTY) && process.env.TERM !== 'dumb';
}

/** Replaces the progress line on a terminal; the empty string clears it. Without a terminal it does nothing. */
export function showProgress(text: string): void {
  if (!isLiveTerminal()) return;
  process.stderr.write(`\r\u001b[K${printable(masked(text)).slice(0, (process.stderr.columns || 80) - 1)}`);
}

/** Clears the progress line when the work ends, however it ends. */
export function clearingProgress<Result>(work: Promise<Result>): Promise<Result> {
  return work.finally(() => showProgress(''));
}

/** Prints a command's result: the document with `--json`, otherwise its rendering. */
export function printResult<Document extends { version: 1 }>(
  flags: { json?: boolean },
  document: Document,
  render: (document: Document, palette: Palette) => string,
): void {
  if (flags.json) printJson(document);
  else print(render(maskedData(document), paletteFor(process.stdout)));
}
