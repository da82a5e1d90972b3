// Puts a file's new lines between its old bytes, so that its byte order mark, encoding and line ends stay.
import { diffArrays } from 'diff';
import { type Codec, declaredCodec } from './declared-encoding.ts';
import { readBytesIfPresent, writeAtomically } from './files.ts';

/** `body` and `end` hold one character for each byte. */
interface Line {
  body: string;
  end: string;
  /** What it says, whatever an editor did to the space at its end. */
  key: string;
}

const BOM = '\xef\xbb\xbf';
const UTF_8: Codec = { decode: (bytes) => Buffer.from(bytes).toString(), encode: (text) => Buffer.from(text) };

const bytesFrom = (raw: string): Buffer => Buffer.from(raw, 'latin1');

/** Gives a file this text. The lines that it already has keep their bytes. */
export function writeSpliced(file: string, text: string): void {
  writeAtomically(file, spliceText(file, readBytesIfPresent(file) ?? Buffer.alloc(0), text));
}

/** `text` is a later version of what `before` reads as. */
export function spliceText(file: string, before: Buffer, text: string): Buffer {
  if (before.length === 0) return (declaredCodec(file, Buffer.from(text)) ?? UTF_8).encode(text);
  const codec = declaredCodec(file, before) ?? UTF_8;
  const lines = split(text.replace(/^\uFEFF/, '')).map(([body, end]) => ({
    body: codec.encode(body).toString('latin1'),
    end,
    key: body.trimEnd(),
  }));
  return merge(before, lines, codec);
}

/** `after` is a later version of `before`, as some other program saved it. */
export function spliceBytes(file: string, before: Buffer, after: Buffer): Buffer {
  if (before.length === 0 || before.includes(0)) return after;
  const codec = declaredCodec(file, before) ?? UTF_8;
  return merge(before, linesOf(after, codec), codec);
}

function split(text: string): [body: string, end: string][] {
  return (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => {
    const end = line.endsWith('\r\n') ? '\r\n' : line.endsWith('\n') ? '\n' : '';
    return [line.slice(0, line.length - end.length), end];
  });
}

function linesOf(bytes: Buffer, codec: Codec): Line[] {
  const raw = bytes.toString('latin1', markOf(bytes).length);
  return split(raw).map(([body, end]) => ({ body, end, key: codec.decode(bytesFrom(body)).trimEnd() }));
}

function markOf(bytes: Buffer): string {
  return bytes.toString('latin1', 0, BOM.length) === BOM ? BOM : '';
}

function merge(before: Buffer, wanted: Line[], codec: Codec): Buffer {
  const old = linesOf(before, codec);
  const count = (end: string): number => old.filter((line) => line.end === end).length;
  const usualEnd = count('\r\n') > count('\n') ? '\r\n' : '\n';
  const fresh = wanted.map((line) => ({ ...line, end: line.end && usualEnd }));
  const keysOf = (lines: Line[]): string[] => lines.map(({ key }) => key);
  const parts: Line[][] = [];
  let [from, to, removed, added] = [0, 0, 0, 0];
  const closeHunk = (): void => {
    parts.push(replacing(old.slice(from, (from += removed)), fresh.slice(to, (to += added)), codec));
    [removed, added] = [0, 0];
  };
  for (const change of diffArrays(keysOf(old), keysOf(fresh))) {
    if (change.removed) removed += change.count;
    else if (change.added) added += change.count;
    else {
      closeHunk();
      parts.push(old.slice(from, (from += change.count)));
      to += change.count;
    }
  }
  closeHunk();
  const lines = parts.flat().map(({ body, end }, at, all) => body + (end || (at < all.length - 1 ? usualEnd : '')));
  return bytesFrom(markOf(before) + lines.join(''));
}

/** Lines that changed, as an import does that gains a name. The blank lines around them stay. */
function replacing(old: Line[], fresh: Line[], codec: Codec): Line[] {
  const [first, last] = [old.findIndex(({ key }) => key !== ''), old.findLastIndex(({ key }) => key !== '')];
  if (first === -1) return [...old, ...fresh];
  const runs = old.flatMap(({ body }) => body.match(/[\x80-\xff]+/g) ?? []);
  const restored = fresh.map((line, at) => ({
    ...line,
    // Each run of bytes that did not survive being read and written comes back, in order.
    body: line.body.replace(/[\x80-\xff]+/g, (run) => {
      const index = runs.findIndex((original) => savedAs(original, codec).includes(run));
      return index === -1 ? run : runs.splice(index, 1).join('');
    }),
    end: old[Math.min(first + at, last)]?.end || line.end,
  }));
  return [...old.slice(0, first), ...restored, ...old.slice(last + 1)];
}

/** What an editor that writes UTF-8 may make of these bytes. */
function savedAs(run: string, codec: Codec): string[] {
  const readings = [UTF_8.decode(bytesFrom(run)), codec.decode(bytesFrom(run)), run];
  return [run, ...readings.map((text) => Buffer.from(text).toString('latin1'))];
}
