// An LCOV report as the text of its records, so that some can be replaced and the others stay as they were written.
import fs from 'node:fs';
import { chunksOf } from './chunks.ts';
import { readLcov } from './formats/lcov.ts';
import { UnreadableReport } from './report.ts';

export interface LcovRecord {
  /** As the report spells it. */
  path: string;
  /** The last `TN:` before it, which may stand above an earlier record. */
  testName: string;
  /** From `SF:` to the line end after `end_of_record`. */
  bytes: Buffer;
}

export interface LcovText {
  records: LcovRecord[];
  /** Whatever else stands between them, such as comments. */
  remarks: string[];
}

const END = 'end_of_record';
const START = /(?:^|[\r\n])[ \t]*(?=[SK]F:(.*))/;
const TEST_NAME = /^\s*TN:(.*)/;
const TAGGED = /^\s*(TN|[SK]F|FN[A-Z]*|DA|BR[A-Z]+|L[FH]|VER):/;

/** Throws an UnreadableReport for any other file. A last record that was cut off is left out. */
export function readLcovText(file: string): LcovText {
  const bytes = readAsUtf8(file);
  const whole = bytes.includes(END) ? bytes.lastIndexOf(END) + END.length : 0;
  const tail = bytes.toString('latin1', whole);
  // This also throws for damage, which would otherwise be carried into the new report.
  const isReport = whole > 0 ? readLcov([bytes.subarray(0, whole)]).length > 0 : isFragment(tail);
  if (!isReport) throw new UnreadableReport('it is no LCOV report');
  const text: LcovText = { records: [], remarks: [] };
  let testName = '';
  const readBetween = (between: string): void => {
    for (const line of between.match(/.*\S.*/g) ?? []) {
      const name = TEST_NAME.exec(line)?.[1];
      if (name === undefined) text.remarks.push(line);
      else testName = name;
    }
  };
  for (let at = 0, end; at < whole; at = end) {
    end = bytes.indexOf(END, at) + END.length;
    // The words may also be part of a path or of a function's name.
    while (end < whole && !/[\r\n][ \t]*$/.test(bytes.toString('latin1', Math.max(at, end - 40), end - END.length))) {
      end = bytes.indexOf(END, end) + END.length;
    }
    const piece = bytes.toString('latin1', at, end);
    const start = START.exec(piece);
    const from = start ? start.index + start[0].length : piece.length;
    readBetween(piece.slice(0, from));
    if (!start) continue;
    const record = Buffer.from(`${piece.slice(from)}${bytes[end] === 0x0d ? '\r\n' : '\n'}`, 'latin1');
    text.records.push({
      path: Buffer.from(start[1] ?? '', 'latin1')
        .toString()
        .trim(),
      testName,
      bytes: record,
    });
  }
  if (!isFragment(tail)) readBetween(tail.slice(0, START.exec(tail)?.index));
  return text;
}

export function joinLcovText({ records, remarks }: LcovText): Buffer {
  const line = (text: string): Buffer => Buffer.from(`${text}\n`, 'latin1');
  return Buffer.concat([
    ...remarks.map(line),
    ...records.flatMap(({ testName, bytes }) => [line(`TN:${testName}`), bytes]),
  ]);
}

/** Nothing, or what a writer leaves that was stopped inside a record. */
function isFragment(text: string): boolean {
  const lines = text.match(/.*\S.*/g) ?? [];
  const isCutShort = (line: string, at: number): boolean => at > 0 && at === lines.length - 1 && /^\w+$/.test(line);
  return lines.every((line, at) => TAGGED.test(line) || isCutShort(line, at));
}

function readAsUtf8(file: string): Buffer {
  const descriptor = fs.openSync(file, 'r');
  try {
    const bytes = Buffer.concat(Array.from(chunksOf(descriptor), (chunk) => Buffer.from(chunk)));
    return bytes.subarray(bytes.toString('utf8', 0, 3) === '\uFEFF' ? 3 : 0);
  } finally {
    fs.closeSync(descriptor);
  }
}
