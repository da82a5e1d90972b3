// A number in a list costs eight bytes, and a large report has ten million. As a step from the one before, it costs one.
import type { Tally } from './tally.ts';

/** Each list as a string of bytes: seven bits of a step in each, lowest first, and the eighth set where more follow. */
export type PackedTally = Record<keyof Tally, string>;

const MORE = 128;
const MAX_BYTES_PER_STEP = 8;

let scratch = Buffer.alloc(0);

export function pack({ hit, missed }: Tally): PackedTally {
  return { hit: packList(hit), missed: packList(missed) };
}

export function unpack({ hit, missed }: PackedTally): Tally {
  return { hit: unpackList(hit), missed: unpackList(missed) };
}

function packList(ascending: number[]): string {
  if (ascending.length === 0) return '';
  const room = ascending.length * MAX_BYTES_PER_STEP;
  const bytes = scratch.length < room ? (scratch = Buffer.allocUnsafe(room * 2)) : scratch;
  let length = 0;
  let previous = 0;
  for (let at = 0; at < ascending.length; at++) {
    const value = ascending[at] as number;
    let step = value - previous;
    for (; step >= MORE; step = Math.floor(step / MORE)) bytes[length++] = step | MORE;
    bytes[length++] = step;
    previous = value;
  }
  return bytes.toString('latin1', 0, length);
}

function unpackList(bytes: string): number[] {
  const list: number[] = [];
  let value = 0;
  let scale = 1;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes.charCodeAt(at);
    value += (byte & (MORE - 1)) * scale;
    if (byte < MORE) list.push(value);
    scale = byte < MORE ? 1 : scale * MORE;
  }
  return list;
}
