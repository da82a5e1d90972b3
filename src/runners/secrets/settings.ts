// Env and key files come in a dozen formats. All that matters here is which name has which value.
import path from 'node:path';
import { splitLines } from '../../system/files.ts';

export type NamedValue = [name: string, value: string];

const ASSIGNMENT =
  /(?<![\w.-])([\w.-]+)["']?[ \t]*(?:=|:(?!\/\/))[ \t]*(?:"((?:\\[^]|[^"\\])*)"|'([^']*)'|`([^`]*)`|([^\s{[].*))/g;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[^]*?-----END [A-Z ]*-----/g;
const PASSWORD_BY_FILE: [file: RegExp, password: RegExp][] = [
  [/netrc$/, /\bpassword\s+(\S+)/g],
  [/pgpass$/, /^(?:[^:\n]*:){4}(.+)/gm],
  [/git-credentials$/, /:([^:\s]+)@/g],
];
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

export function settingsIn(file: string, text: string): NamedValue[] {
  const name = `${path.posix.basename(file)}.secret`;
  const password = PASSWORD_BY_FILE.find(([pattern]) => pattern.test(file))?.[1];
  if (password) return [...text.matchAll(password)].map(([, value = '']) => [name, value]);
  const keys = (text.match(PRIVATE_KEY) ?? []).map((key): NamedValue => [name, key]);
  if (text.trimStart().startsWith('-----BEGIN')) return keys;
  const lines = splitLines(text.trim());
  // A file that holds one bare value, as Docker's secrets do.
  const isBare = lines.length === 1 && /^[^\s=#{]+=*$/.test(lines[0] ?? '') && !/^\w+=$/.test(text.trim().slice(0, 24));
  if (isBare) return [[name, text.trim()]];
  return [...keys, ...[...text.matchAll(ASSIGNMENT)].flatMap(readingsOf)];
}

/** Loaders differ over escapes and comments, so each reading counts. */
function readingsOf([, name = '', double, single, backticks, bare = '']: RegExpMatchArray): NamedValue[] {
  const unescaped = double?.replace(/\\([^])/g, (_, letter: string) => ESCAPES[letter] ?? letter);
  const quoted = double ?? single ?? backticks;
  const values = quoted === undefined ? [bare.replace(/\s#.*/, ''), bare.replace(/#.*/, '')] : [quoted, unescaped];
  return [...new Set(values)].flatMap((value): NamedValue[] => (value ? [[name, value.trim()]] : []));
}
