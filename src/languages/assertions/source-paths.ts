import path from 'node:path';
import { foldersAbove } from '../paths/segments.ts';
import type { Run } from './run.ts';
import { findIn, type Value } from './values.ts';

const WHERE_THE_TEST_IS = /^(__dirname|__filename|__file__|import\.meta|process\.cwd|env!|CARGO_MANIFEST_DIR)/;
const TEMPORARY = /te?mp/i;

/** Whether these values, as the parts of a path or of a command, name production code. */
export function namesSourceFile(run: Run, from: Value[]): boolean {
  if (from.some((value) => findIn(value, isModuleFile))) return true;
  if (from.some((value) => findIn(value, isElsewhere))) return false;
  const words = from.flatMap((value) => stringsIn(value));
  const isCommand = /^(git|grep|rg|cat|sed|awk)( |$)/.test(words[0] ?? '');
  const paths = isCommand ? words.flatMap((word) => word.split(/["'\s]+/)) : [words.join('/')];
  return paths.some((written) => isSource(run, written));
}

function isModuleFile(value: Value): boolean {
  return value.name === '__file__' && value.origin === 'production' && value.file?.endsWith('__init__.py') !== true;
}

/** A folder that the test made or was given, where a file of the same name is output and not source. */
function isElsewhere(value: Value): boolean {
  if (WHERE_THE_TEST_IS.test(value.path)) return false;
  if (value.is === 'root') return value.origin === 'local' || value.origin === 'hidden' || value.name.startsWith('<');
  if (value.is === 'operation') return value.name === '?' && value.parts.length === 0;
  return value.is === 'call' && (value.origin === 'production' || TEMPORARY.test(value.name));
}

function stringsIn(value: Value, depth = 0): string[] {
  if (typeof value.literal === 'string') return /^(utf-?8|rb?|)$/i.test(value.literal) ? [] : [value.literal];
  if (depth > 12) return [];
  return [...(value.of ? [value.of] : []), ...value.parts].flatMap((part) => stringsIn(part, depth + 1));
}

/** The path is taken from the nearest folder above the test in which it names a file. */
function isSource({ library, file }: Run, written: string): boolean {
  const found = foldersAbove(file.path)
    .map((folder) => path.posix.join(folder || '.', written))
    .find(library.files.has);
  return found !== undefined && library.roleOf(found) === 'source';
}
