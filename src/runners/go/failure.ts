import path from 'node:path';
import type { ReportedError } from '../run-event.ts';

const VALUES = [
  /\bexpected\s*: (?<expected>.+)\n\s*actual\s*: (?<actual>.+)/,
  /\b(?:expected|want(?:ed)?):?\s+(?<expected>.+?)[,;]?\s+(?:but )?(?:got|actual|received):?\s+(?<actual>.+)/i,
  /(?:\bgot:?| =)\s+(?<actual>.+?)[,;]?\s+(?:but )?(?:expected|want(?:ed)?):?\s+(?<expected>.+)/i,
  /^got:\n(?<actual>[^]*)\nwant:\n(?<expected>[^]*)/m,
];

/** From what a failed test printed. `folder` is its package's. */
export function failureIn(output: string, folder: string): ReportedError {
  const message = output.replace(/^\s*(=== (RUN|PAUSE|CONT|NAME)|--- (FAIL|PASS|SKIP):).*\n/gm, '');
  const panic = /^(panic|fatal error): /m.exec(message);
  if (panic || message.includes('WARNING: DATA RACE')) {
    const frames = [...message.matchAll(/^\s+(\S.*\.go):(\d+)(?: \+0x.*)?$/gm)];
    return {
      type: 'panic',
      message: message.slice(panic?.index).replace(/\n\ngoroutine [^]*/, ''),
      frames: frames.map(([, file = '', line]) => ({ file, line: Number(line) })),
    };
  }
  // t.Log prints as t.Error does, so the entry that compares two values is taken, or else the last.
  const entries = message.split(/^(?=\s+\S+\.go:\d+: )/m);
  const valuesIn = (text: string): Record<string, string> | undefined =>
    VALUES.map((each) => each.exec(text)?.groups).find(Boolean);
  const entry = entries.find(valuesIn) ?? entries.at(-1) ?? '';
  const [, file, line] = /^\s+(\S+\.go):(\d+): /.exec(entry) ?? [];
  const frames = file ? [{ file: path.resolve(folder, file), line: Number(line) }] : [];
  return { message, frames, assertion: !/\bpanic(ked|s)?: |Panic value:/.test(message), ...valuesIn(entry) };
}
