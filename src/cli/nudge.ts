// The hook's whole path. It loads as little as it can, and whatever goes wrong costs the commit one line.
import fs from 'node:fs';
import { nudge } from '../api/nudge.ts';
import { printable } from '../output/terminal.ts';
import { toHealError } from '../system/errors.ts';

export async function printNudge(folder: string): Promise<void> {
  const text = await nudge(folder).catch((error: unknown) => {
    if (process.env.HEAL_DEBUG === '1') console.error(error);
    const { message, hint } = toHealError(error);
    return printable(`heal: ${message} ${hint}`.replace(/\s*\n\s*/g, ' '));
  });
  try {
    // process.stdout would first load the stream modules. Windows' console needs it to show UTF-8.
    if (process.platform === 'win32') process.stdout.write(`${text}\n`);
    else fs.writeSync(1, `${text}\n`);
  } catch {
    // Nobody is reading.
  }
}
