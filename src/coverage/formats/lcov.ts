// Nearly all of a report is DA and BRDA lines. In their usual form they are read as bytes, with no string made.
import { extendHash, hashOfName } from '../branch-keys.ts';
import { CR, LF, wholeLinesOf } from '../chunks.ts';
import { MERGED_TEST_NAME } from '../format-lcov.ts';
import { type FileRecord, RecordBuilder, UnreadableReport, damagedLine } from '../report.ts';

const [A, B, D, F, R, COLON, COMMA, ZERO, NINE] = [0x41, 0x42, 0x44, 0x46, 0x52, 0x3a, 0x2c, 0x30, 0x39];
const NOT_USUAL = -1;
const END_OF_RECORD = 'end_of_record';

const COUNT = String.raw`\s*(-|[-+]?\d+(?:\.\d*)?(?:e[-+]?\d+)?)\s*`;
const LINE_DATA = new RegExp(String.raw`^DA:\s*(-?\d{1,15})\s*,${COUNT}(?:,|$)`, 'i');
const BRANCH_DATA = new RegExp(String.raw`^BRDA:\s*(-?\d{1,15}|undefined|null)\s*,(.*,.*),${COUNT}$`, 'i');

export function readLcov(chunks: Iterable<Buffer>): FileRecord[] {
  const parser = new LcovParser();
  for (const lines of wholeLinesOf(chunks)) parser.read(lines);
  return parser.finish();
}

class LcovParser {
  private readonly builder = new RecordBuilder('lcov');
  /** The path of the open record. */
  private file: string | undefined;
  private lineNumber = 0;
  private lastByte = 0;
  private lastText = '';
  /** What `readDigits` last read. */
  private value = 0;

  read(bytes: Buffer): void {
    // A CRLF that two pieces share is one line end.
    let at = this.lastByte === CR && bytes[0] === LF ? 1 : 0;
    while (at < bytes.length) {
      this.lineNumber++;
      let end = this.file === undefined ? NOT_USUAL : this.readUsualLine(bytes, at);
      if (end === NOT_USUAL) {
        end = endOfLine(bytes, at);
        this.readText(bytes.toString('utf8', at, end).trim());
      }
      at = end + (bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1);
    }
    this.lastByte = bytes.at(-1) ?? this.lastByte;
  }

  finish(): FileRecord[] {
    if (this.file !== undefined) {
      throw new UnreadableReport(`it is cut off: the record of ${this.file} has no ${END_OF_RECORD}`);
    }
    if (/^(?:TN?|SF?)$/.test(this.lastText)) throw new UnreadableReport('it is cut off at the start of a record');
    return this.builder.records();
  }

  /** Like the two methods below, gives the end of the line if it has read it. */
  private readUsualLine(bytes: Buffer, at: number): number {
    const first = bytes[at];
    if (first === D) return isDataTag(bytes, at) ? this.readLineData(bytes, at + 3) : NOT_USUAL;
    if (first === F) return endOfLine(bytes, at);
    const isBranch = first === B && bytes[at + 1] === R && isDataTag(bytes, at + 2);
    return isBranch ? this.readBranchData(bytes, at + 5) : NOT_USUAL;
  }

  /** `line,count` */
  private readLineData(bytes: Buffer, start: number): number {
    const comma = this.readDigits(bytes, start);
    const line = this.value;
    if (comma === NOT_USUAL || bytes[comma] !== COMMA) return NOT_USUAL;
    const end = this.readDigits(bytes, comma + 1);
    if (end === NOT_USUAL || !isLineEnd(bytes[end])) return NOT_USUAL;
    this.builder.addLine(line, this.value > 0);
    return end;
  }

  /** `line,block,branch,count` */
  private readBranchData(bytes: Buffer, start: number): number {
    let at = this.readDigits(bytes, start);
    const line = this.value;
    if (at === NOT_USUAL || bytes[at++] !== COMMA) return NOT_USUAL;
    let name = 0;
    for (let commas = 0; ; at++) {
      const byte = bytes[at] as number;
      if (byte === COMMA && ++commas === 2) break;
      if (byte < COMMA || byte > NINE) return NOT_USUAL;
      name = extendHash(name, byte);
    }
    const end = this.readDigits(bytes, at + 1);
    if (end === NOT_USUAL || !isLineEnd(bytes[end])) return NOT_USUAL;
    this.builder.addBranch(line, name, this.value > 0);
    return end;
  }

  private readDigits(bytes: Buffer, start: number): number {
    let value = 0;
    let at = start;
    for (let byte = bytes[at] as number; byte >= ZERO && byte <= NINE; byte = bytes[++at] as number) {
      value = value * 10 + byte - ZERO;
    }
    this.value = value;
    return at === start || at - start > 9 ? NOT_USUAL : at;
  }

  private readText(text: string): void {
    if (text === '') return;
    this.lastText = text;
    if (/^[SK]F:/.test(text)) this.startRecord(text.slice(3).trim());
    else if (this.file === undefined) this.readBetweenRecords(text);
    else if (text.startsWith(END_OF_RECORD)) {
      this.builder.endFile({ path: this.file });
      this.file = undefined;
      // Reports with no final line end run together when they are concatenated.
      this.readText(text.slice(END_OF_RECORD.length).trim());
    } else if (/^(?:BR)?DA:/.test(text)) this.readUnusualData(text);
    else if (!/^(?:[A-Z]+:|#)/.test(text)) throw damagedLine(this.lineNumber, text);
  }

  private startRecord(file: string): void {
    if (this.file !== undefined) {
      throw new UnreadableReport(`it is cut off before line ${this.lineNumber}: ${this.file} has no ${END_OF_RECORD}`);
    }
    this.file = file;
  }

  /** Other output is passed over here: a report that was redirected to its file often has some. */
  private readBetweenRecords(text: string): void {
    if (text.startsWith('TN:')) this.builder.naming = text === `TN:${MERGED_TEST_NAME}` ? 'counted' : 'lcov';
    else if (/^(?:BR)?DA:|^<{7}|\0/.test(text)) throw damagedLine(this.lineNumber, text);
  }

  /** Checksums, blanks, words for branch names, and counts that are huge, negative or `-`. */
  private readUnusualData(text: string): void {
    const [, line, count] = LINE_DATA.exec(text) ?? [];
    if (line !== undefined) return this.builder.addLine(Number(line), Number(count) > 0);
    const [, branchLine, name, taken] = BRANCH_DATA.exec(text) ?? [];
    if (name === undefined) throw damagedLine(this.lineNumber, text);
    // lcov 2 flags a block as exception, fall-through or unreachable with letters, which are no part of its name.
    const plainName = name.replace(/^\s*[efU]+|\s/g, '');
    this.builder.addBranch(Number(branchLine), hashOfName(plainName), Number(taken) > 0);
  }
}

function isDataTag(bytes: Buffer, at: number): boolean {
  return bytes[at] === D && bytes[at + 1] === A && bytes[at + 2] === COLON;
}

function isLineEnd(byte: number | undefined): boolean {
  return byte === LF || byte === CR;
}

function endOfLine(bytes: Buffer, start: number): number {
  let at = start;
  while (!isLineEnd(bytes[at])) at++;
  return at;
}
