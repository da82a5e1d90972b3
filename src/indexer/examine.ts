// Reads one file and gives what its content alone decides. Runs on any thread.
import fs from 'node:fs';
import { hasGeneratedHeader } from '../languages/generated.ts';
import { isBinary, MAX_SOURCE_BYTES, SyntaxLimitError } from '../languages/limits.ts';
import { type Outline, outlineOf } from '../languages/outline.ts';
import { markOf } from '../languages/product/marks.ts';
import type { FileMark } from '../languages/product/rules.ts';
import { errnoOf, messageOf } from '../system/errors.ts';
import { decodeText } from '../system/files.ts';

export interface Facts {
  lineCount: number;
  generated?: true;
  binary?: true;
  outline?: Outline;
  mark?: FileMark;
  limit?: string;
  /** The file was unreadable, or changed while this run was reading: these facts must not be cached. */
  unsettled?: true;
}

/** `listedAt` is when git was asked for the file's content id. */
export async function examine(file: string, listedAt: number): Promise<Facts> {
  let content: ReturnType<typeof readStart>;
  try {
    content = readStart(file);
  } catch (error) {
    return { lineCount: 0, limit: `it could not be read (${errnoOf(error) ?? messageOf(error)})`, unsettled: true };
  }
  const facts = await factsOf(file, content.text, content.whole);
  const changedMeanwhile = content.changedAt > listedAt && content.changedAt <= Date.now();
  return changedMeanwhile ? { ...facts, unsettled: true } : facts;
}

let buffer: Buffer | undefined;

function readStart(file: string): { text: string; whole: boolean; changedAt: number } {
  // Without O_NONBLOCK, a pipe in a file's place would hang the run.
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    buffer ??= Buffer.allocUnsafe(MAX_SOURCE_BYTES + 1);
    const size = fs.readSync(descriptor, buffer, 0, buffer.length, null);
    const whole = size <= MAX_SOURCE_BYTES;
    const text = decodeText(buffer.subarray(0, whole ? size : 8192), file);
    return { text, whole, changedAt: fs.fstatSync(descriptor).ctimeMs };
  } finally {
    fs.closeSync(descriptor);
  }
}

export async function factsOf(file: string, text: string, whole: boolean): Promise<Facts> {
  if (isBinary(text)) return { lineCount: 0, binary: true, limit: 'it is not text' };
  const lineCount = whole ? countLines(text) : 0;
  if (hasGeneratedHeader(text)) return { lineCount, generated: true };
  if (!whole) return { lineCount, limit: 'it is larger than 2 MB' };
  try {
    const outline = await outlineOf(file, text);
    const mark = outline && (await markOf(file, text, outline));
    if (outline?.fault === undefined) return { lineCount, outline, mark };
    return {
      lineCount,
      outline,
      mark,
      limit: `${outline.fault}, so a function or test there may be missing`,
    };
  } catch (error) {
    if (!(error instanceof SyntaxLimitError)) throw error;
    return { lineCount, limit: error.reason };
  }
}

function countLines(text: string): number {
  const lineEnd = text.includes('\n') ? '\n' : '\r';
  let lines = text.endsWith(lineEnd) ? 0 : 1;
  for (let at = text.indexOf(lineEnd); at >= 0; at = text.indexOf(lineEnd, at + 1)) lines++;
  return lines;
}
