// A report of any size and encoding, as small pieces of UTF-8.
import fs from 'node:fs';
import { encodingOf } from '../system/files.ts';
import { UnreadableReport } from './report.ts';

const CHUNK_BYTES = 64 * 1024;
const MAX_LINE_BYTES = 1024 * 1024;

export const LF = 0x0a;
export const CR = 0x0d;

/** Reads an open file from its start. Each piece is overwritten by the next. */
export function* chunksOf(descriptor: number): Generator<Buffer> {
  const buffer = Buffer.alloc(CHUNK_BYTES);
  const readAt = (position: number): Buffer =>
    buffer.subarray(0, fs.readSync(descriptor, buffer, 0, CHUNK_BYTES, position));
  let chunk = readAt(0);
  const encoding = reportEncodingOf(chunk);
  const decoder = encoding === 'utf-8' ? undefined : new TextDecoder(encoding);
  for (let position = 0; chunk.length > 0; chunk = readAt((position += chunk.length))) {
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
}

/** Every format starts with ASCII, so UTF-16 shows by its zero bytes even where it has no mark. */
function reportEncodingOf(start: Buffer): string {
  if (start[0] && start[1] === 0) return 'utf-16le';
  return start[0] === 0 && start[1] ? 'utf-16be' : encodingOf(start);
}

/** The pieces as text, with no byte order mark. */
export function* textOf(chunks: Iterable<Buffer>): Generator<string> {
  const decoder = new TextDecoder();
  for (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
}

/** The same bytes, cut so that every piece ends with a line end. One is added after an unfinished last line. */
export function* wholeLinesOf(chunks: Iterable<Buffer>): Generator<Buffer> {
  let rest = Buffer.alloc(0);
  for (const chunk of chunks) {
    const lineEnd = chunk.includes(LF) ? LF : CR;
    const firstEnd = chunk.indexOf(lineEnd) + 1;
    const lastEnd = chunk.lastIndexOf(lineEnd) + 1;
    if (lastEnd > 0) {
      yield Buffer.concat([rest, chunk.subarray(0, firstEnd)]);
      yield chunk.subarray(firstEnd, lastEnd);
    }
    rest = Buffer.concat(lastEnd > 0 ? [chunk.subarray(lastEnd)] : [rest, chunk]);
    if (rest.length > MAX_LINE_BYTES) throw new UnreadableReport('it has a line of more than 1 MB');
  }
  if (rest.length > 0) yield Buffer.concat([rest, Buffer.of(LF)]);
}
