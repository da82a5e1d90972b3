import { wholeLinesOf } from '../chunks.ts';
import { type FileRecord, RecordBuilder, UnreadableReport, damagedLine } from '../report.ts';

/** `file:line.column,line.column statements count` */
const BLOCK = /^(.+):(\d+)\.\d+,(\d+)\.\d+\s+\d+\s+(-?\d+)$/;
const LINE_LIMIT = 2 ** 21;

/** Whether each span of lines ran, by `first line × LINE_LIMIT + last line`. `-coverpkg` repeats them all many times. */
type Spans = Map<number, boolean>;

export function readGoProfile(chunks: Iterable<Buffer>): FileRecord[] {
  const builder = new RecordBuilder('counted');
  const files = spansByFile(chunks);
  for (const spans of files.values()) {
    for (const span of spans.keys()) builder.reserve((span % LINE_LIMIT) - Math.floor(span / LINE_LIMIT) + 1);
  }
  for (const [path, spans] of files) {
    for (const [span, ran] of spans) {
      for (let line = Math.floor(span / LINE_LIMIT); line <= span % LINE_LIMIT; line++) builder.addLine(line, ran);
    }
    builder.endFile({ path });
  }
  return builder.records();
}

function spansByFile(chunks: Iterable<Buffer>): Map<string, Spans> {
  const files = new Map<string, Spans>();
  let lineNumber = 0;
  for (const text of linesOf(chunks)) {
    lineNumber++;
    // Profiles that were concatenated repeat the mode.
    if (text === '' || /^mode: *(?:set|count|atomic)$/.test(text)) continue;
    const [, path, first, last, count] = BLOCK.exec(text) ?? [];
    if (path === undefined) throw damagedLine(lineNumber, text);
    // A `//line` directive inside a block can put its end before its start.
    const end = Math.max(Number(first), Number(last));
    if (end >= LINE_LIMIT) throw new UnreadableReport(`line ${lineNumber} has a block that ends past line 2 million`);
    const spans = files.get(path) ?? new Map<number, boolean>();
    const span = Number(first) * LINE_LIMIT + end;
    files.set(path, spans.set(span, spans.get(span) || Number(count) > 0));
  }
  return files;
}

function* linesOf(chunks: Iterable<Buffer>): Generator<string> {
  for (const piece of wholeLinesOf(chunks)) {
    const lines = piece.toString().split(/\r\n?|\n/);
    for (const line of lines.slice(0, -1)) yield line.trim();
  }
}
