// A runner's settings, read without running them: a file may be JSON, YAML or a program.
import path from 'node:path';
import { type DocumentOptions, type ParseOptions, parse } from 'yaml';
import { unlessThrown } from '../../system/errors.ts';
import { readTextIfPresent } from '../../system/files.ts';
import { manifestIn } from './manifest.ts';
import { unquoted } from './shell.ts';

const STRING = /"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|`[^`\n]*`/g;

/** The text of the first of `files` that the package has, or else of its key in package.json. */
export function settingsText(folder: string, files: (string | undefined)[], key: string): string {
  const texts = files.map((file) => (file === undefined ? undefined : readTextIfPresent(path.resolve(folder, file))));
  return texts.find((text) => text !== undefined) ?? JSON.stringify(manifestIn(folder)[key] ?? {});
}

/** The string, or the list of strings, that is written out for a key. */
export function stringsAt(text: string, key: string): string[] {
  const list = `\\[(?:${STRING.source}|[^\\]"'\`])*\\]`;
  const value = new RegExp(`(?<![\\w-])${key}["']?\\s*:\\s*(${list}|${STRING.source})`).exec(text)?.[1];
  return value?.match(STRING)?.map((string) => string.slice(1, -1)) ?? [];
}

/** The values of `--name value` and `--name=value`. */
export function valuesOfFlag(args: readonly string[], flag: RegExp): string[] {
  const words = args.flatMap((word) => (word.startsWith('--') ? word.split(/=(.*)/s, 2) : word)).map(unquoted);
  return words.filter((_, at) => flag.test(words[at - 1] ?? ''));
}

/** Reads YAML, and so JSON too. Empty when it is damaged: its tool says what is wrong better than we could. */
export function tableIn(text: string, options?: DocumentOptions & ParseOptions): Record<string, unknown> {
  return Object(unlessThrown(() => parse(text, options))) as Record<string, unknown>;
}
