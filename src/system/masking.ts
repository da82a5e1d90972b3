// The secrets that this call knows, and text without them. Whatever leaves heal passes through here.
import { isUtf8 } from 'node:buffer';
import { perCall } from './scope.ts';

export interface Secret {
  /** The variable or file that holds it, which stands in its place. */
  name: string;
  value: string;
  /** A key is also found encoded or in part. Any other private setting is found only as it is. */
  isKey: boolean;
}

type Span = [start: number, end: number, name: string];

const GRAM = 8;
/** A shorter value counts only as a word of its own. */
const SHORTEST_INFIX = 12;
const SHORTEST_STUMP = 4;
const ELLIPSIS = /['"`]?(?:…|\.{3})['"`]?/g;
const MASK = /\[secret:[\w.-]+\]/g;

/** Each way in which a secret is written, with its name. */
const kept = perCall(() => ({
  forms: new Map<string, string>(),
  keys: new Map<string, string>(),
  grams: new Map<string, string>(),
}));

export function keepSecret(secrets: Secret[]): void {
  const { forms, keys, grams } = kept();
  for (const each of [forms, keys, grams]) each.clear();
  for (const { name, value, isKey } of secrets) {
    const label = name.replace(/[^\w.-]/g, '_');
    for (const form of isKey ? [...spellingsOf(value), ...encodingsOf(value)] : spellingsOf(value)) {
      forms.set(form, label);
      if (!isKey) continue;
      keys.set(form, label);
      for (let at = 0; at + GRAM <= form.length; at++) grams.set(form.slice(at, at + GRAM), label);
    }
  }
}

function spellingsOf(value: string): string[] {
  const json = JSON.stringify(value).slice(1, -1);
  const query = new URLSearchParams({ v: value }).toString().slice(2);
  const inUrl = encodeURIComponent(Buffer.from(value).toString());
  return [value, json, JSON.stringify(json).slice(1, -1), value.replace(/['\\]/g, '\\$&'), inUrl, query];
}

/** Inside a longer text, as in a Basic header, a value has one of three base64 forms, less the edges that it shares. */
function encodingsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  const inner = (['base64', 'base64url'] as const).flatMap((encoding) => [
    bytes.toString(encoding),
    ...[0, 1, 2].map((shift) =>
      Buffer.concat([Buffer.alloc(shift), bytes])
        .toString(encoding)
        .slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3)),
    ),
  ]);
  return inner.filter((form) => form.length >= GRAM);
}

/** For messages, where a runner may have cut a value short. */
export function masked(text: string): string {
  return kept().forms.size === 0 ? text : replaced(text, [...wholesIn(text), ...piecesIn(text), ...stumpsIn(text)]);
}

/** For code, which must stay as it is unless it holds a whole secret. One that `known` holds too is left. */
export function maskedCode(text: string, known = ''): string {
  return replaced(
    text,
    wholesIn(text).filter(([start, end]) => !known.includes(text.slice(start, end))),
  );
}

/** The same for a file, such as a patch, whose other bytes stay whatever their encoding. */
export function maskedFile(content: string | Buffer): string | Buffer {
  if (typeof content === 'string') return maskedCode(content);
  const encoding = isUtf8(content) ? 'utf8' : 'latin1';
  return Buffer.from(maskedCode(content.toString(encoding)), encoding);
}

/** A copy of plain data, with every string in it masked. */
export function maskedData<Data>(data: Data, mask: (text: string) => string = masked): Data {
  if (kept().forms.size === 0 || data === undefined) return data;
  return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === 'string' ? mask(value) : value)) as Data;
}

/** The names of the secrets whose masks stand in `text`, once for each. */
export function masksIn(text: string): string[] {
  return (text.match(MASK) ?? []).map((mask) => mask.slice('[secret:'.length, -1));
}

function wholesIn(text: string): Span[] {
  const spans: Span[] = [];
  for (const [form, name] of kept().forms) {
    for (let at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + form.length)) {
      if (!isPartOfWord(text, at, form)) spans.push([at, at + form.length, name]);
    }
  }
  return spans;
}

function isPartOfWord(text: string, at: number, form: string): boolean {
  const kind = form.length < SHORTEST_INFIX && [/^[a-z]+$/, /^\d+$/].find((pattern) => pattern.test(form));
  const before = text[at - 2] === '\\' ? '' : text.charAt(at - 1);
  return kind ? kind.test(before) || kind.test(text.charAt(at + form.length)) : false;
}

/** Stretches that a key has too, unless they are only words: `password` is not lost to `my-long-password`. */
function piecesIn(text: string): Span[] {
  const { grams } = kept();
  const spans: Span[] = [];
  for (let at = 0; at + GRAM <= text.length; at++) {
    const name = grams.get(text.slice(at, at + GRAM));
    const last = spans.at(-1);
    if (name === undefined) continue;
    if (last?.[1] === at + GRAM - 1) last[1]++;
    else spans.push([at, at + GRAM, name]);
  }
  return spans.filter(([start, end]) => {
    const piece = text.slice(start, end);
    return piece.length >= 20 || /[a-z].*\d|\d.*[a-z]/i.test(piece) || /[a-z][A-Z].*[a-z][A-Z]/.test(piece);
  });
}

/** The start of a key before an ellipsis, and its end after one. */
function stumpsIn(text: string): Span[] {
  const spans: Span[] = [];
  for (const { index: start, 0: dots } of text.matchAll(ELLIPSIS)) {
    const end = start + dots.length;
    for (const [key, name] of kept().keys) {
      for (let length = Math.min(key.length, 20); length >= SHORTEST_STUMP; length--) {
        if (text.endsWith(key.slice(0, length), start)) spans.push([start - length, start, name]);
        if (text.startsWith(key.slice(-length), end)) spans.push([end, end + length, name]);
      }
    }
  }
  return spans;
}

function replaced(text: string, spans: Span[]): string {
  if (spans.length === 0) return text;
  // Text is masked at more than one place, and a mask's name may look like a part of its value.
  const masks = [...text.matchAll(MASK)].map(({ index, 0: mask }) => [index, index + mask.length] as const);
  const open = spans.filter(([start, end]) => !masks.some(([from, to]) => from <= start && end <= to));
  let [result, done] = ['', 0];
  for (const [start, end, name] of open.sort((one, other) => one[0] - other[0] || other[1] - one[1])) {
    if (start >= done) result += `${text.slice(done, start)}[secret:${name}]`;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}
