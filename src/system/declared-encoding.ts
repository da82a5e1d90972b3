// A Python file may name its encoding in a comment on its first or second line (PEP 263).
import { memoize } from './collections.ts';
import { unlessThrown } from './errors.ts';

export interface Codec {
  decode(bytes: Uint8Array): string;
  /** A character that has no single byte becomes an escape, which means the same in a string. */
  encode(text: string): Buffer;
}

const DECLARATION = /^(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([\w.-]+)/;
const HEAD_BYTES = 1024;
const LATIN_1 = /^(latin-?1?|l1|iso-?8859-1)(-[a-z]+)?$/;

const asLatin1 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('latin1');
const knownCodec = memoize(codecNamed);

/** Undefined for UTF-8, and for a file that declares nothing. */
export function declaredCodec(file: string, bytes: Uint8Array): Codec | undefined {
  if (!/\.py[iw]?$/.test(file)) return undefined;
  const name = DECLARATION.exec(asLatin1(bytes.subarray(0, HEAD_BYTES)))?.[1]
    ?.toLowerCase()
    .replaceAll('_', '-');
  return name === undefined || /^(utf|u8)/.test(name) ? undefined : knownCodec(name);
}

function codecNamed(name: string): Codec {
  // To a TextDecoder, both Latin-1 and ASCII mean Windows-1252.
  const decode = LATIN_1.test(name) ? asLatin1 : name.endsWith('ascii') ? undefined : decoderNamed(name);
  const upperHalf = decode ? Array.from({ length: 0x80 }, (_, at) => Uint8Array.of(0x80 + at)) : [];
  const byteOf = new Map(upperHalf.map((byte) => [decode?.(byte), asLatin1(byte)]));
  byteOf.delete('\uFFFD');
  const spell = (character: string): string => byteOf.get(character) ?? escapeOf(character.codePointAt(0) ?? 0);
  return { decode: decode ?? asLatin1, encode: (text) => Buffer.from(text.replace(/\P{ASCII}/gu, spell), 'latin1') };
}

/** Python knows some encodings that Node does not. */
function decoderNamed(name: string): Codec['decode'] | undefined {
  const decoder = unlessThrown(() => new TextDecoder(name));
  return decoder && ((bytes) => decoder.decode(bytes));
}

function escapeOf(code: number): string {
  return code > 0xffff ? `\\U${code.toString(16).padStart(8, '0')}` : `\\u${code.toString(16).padStart(4, '0')}`;
}
