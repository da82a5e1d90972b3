import path from 'node:path';
import { closest, distance } from 'fastest-levenshtein';
import { TomlError, parse } from 'smol-toml';
import * as v from 'valibot';
import { HealError } from '../system/errors.ts';
import { readTextIfPresent, statIfPresent } from '../system/files.ts';

/** A file's name as the user knows it, its text and its data. */
export interface TomlFile {
  name: string;
  text: string;
  data: Record<string, unknown>;
}

const LARGEST_FILE = 1024 * 1024;

export function readToml(root: string, name: string): TomlFile | undefined {
  const file = path.join(root, name);
  const stats = statIfPresent(file);
  if (!stats) return undefined;
  if (!stats.isFile() || stats.size > LARGEST_FILE) {
    throw new HealError('bad_config', `${name} is not a text file of at most 1 MB.`, 'Replace it, or remove it.');
  }
  const text = readTextIfPresent(file) ?? '';
  try {
    return { name, text, data: parse(text) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    const message = `${name}:${error.line}:${error.column}: not valid TOML: ${cause}.`;
    throw new HealError('bad_config', message, syntaxHint(text, error.line), { cause: error });
  }
}

function syntaxHint(text: string, lineNumber: number): string {
  const line = text.split('\n')[lineNumber - 1] ?? '';
  if (/\0|\r(?!$)/.test(line)) return 'Save the file as UTF-8, with LF or CRLF line ends.';
  if (/^(<{7}|={7}|>{7})/.test(line)) return 'Resolve the merge conflict there.';
  if (/[\u2018\u2019\u201c\u201d\u00a0]/.test(line))
    return 'Replace the curly quotes or no-break spaces with plain ones.';
  if (line.includes('\\')) return 'Write paths with /, or put text that holds a backslash in single quotes.';
  return 'Fix that line. Strings need quotes, and true and false are lower case.';
}

/** The file's data as `schema` reads it, or an error with the line of the first fault. */
export function validateToml<Schema extends v.GenericSchema>(file: TomlFile, schema: Schema): v.InferOutput<Schema> {
  const result = v.safeParse(schema, file.data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const keys = (issue.path ?? []).map(({ key }) => key).filter((key) => typeof key === 'string');
  const key = keys.join('.');
  if (issue.expected === 'never') throw tomlFault(file, key, `unknown key ${key}`, suggestKey(keys, schema));
  if (issue.input === undefined) throw tomlFault(file, key, `${key} is missing`, 'Add it to that table.');
  throw tomlFault(file, key, `${key} cannot be ${issue.received}`, `It must be ${issue.message}.`);
}

export function tomlFault({ name, text }: TomlFile, key: string, problem: string, hint: string): HealError {
  return new HealError('bad_config', `${name}:${lineOfKey(text, key)}: ${problem}.`, hint);
}

/** The parser keeps no positions, so this finds the first line that sets the key, or else the table around it. */
function lineOfKey(text: string, key: string): number {
  let table = '';
  const keyOnLine = text.split('\n').map((line) => {
    const bare = line.replace(/["'\s]/g, '');
    const header = /^\[\[?([^\]]+)\]/.exec(bare)?.[1];
    if (header !== undefined) table = `${header}.`;
    return header === undefined ? `${table}${/^([^=#]+)=/.exec(bare)?.[1] ?? '#'}.` : table;
  });
  for (const parts = key.split('.'); parts.length > 0; parts.pop()) {
    const index = keyOnLine.findIndex((found) => found.startsWith(`${parts.join('.')}.`));
    if (index >= 0) return index + 1;
  }
  return 1;
}

function suggestKey(keys: string[], schema: v.GenericSchema): string {
  const typed = (keys.at(-1) ?? '').toLowerCase();
  const parent = keys.slice(0, -1).join('.');
  const valid = keysOf(schema);
  const lastPart = (key: string): string => key.slice(key.lastIndexOf('.') + 1);
  const siblings = valid.filter((key) => key === (parent ? `${parent}.` : '') + lastPart(key));
  const nearest = closest(keys.join('.').toLowerCase(), siblings);
  if (distance(lastPart(nearest), typed) <= Math.max(2, typed.length / 3)) return `Did you mean ${nearest}?`;
  const elsewhere = valid.find((key) => lastPart(key) === typed);
  if (elsewhere) return `Did you mean ${elsewhere}?`;
  return `The nearest key is ${nearest}. The keys here are: ${siblings.map(lastPart).join(', ')}.`;
}

/** Every key that a schema allows, dotted, tables included. */
export function keysOf(schema: object): string[] {
  if ('wrapped' in schema) return keysOf(schema.wrapped as object);
  if ('item' in schema) return keysOf(schema.item as object);
  const entries = 'entries' in schema ? Object.entries(schema.entries as Record<string, object>) : [];
  return entries.flatMap(([key, inner]) => [key, ...keysOf(inner).map((rest) => `${key}.${rest}`)]);
}
