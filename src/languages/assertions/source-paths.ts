import path from 'node:path';
import { foldersAbove, joinPath } from '../paths/segments.ts';
import type { Run } from './run.ts';
import { findIn, type Value } from './values.ts';

const WHERE_THE_TEST_IS = /^(__dirname|__filename|__file__|import\.meta|process\.cwd|env!|CARGO_MANIFEST_DIR)/;
const TEMPORARY = /te?mp/i;

/** Whether these values, as the parts of a path or of a command, name production code. */
export function namesSourceFile(run: Run, from: Value[]): boolean {
  if (from.some((value) => findIn(value, isModuleFile))) return true;
  if (from.some((value) => findIn(value, isElsewhere))) return false;
  const words = from.flatMap((value) => stringsIn(value));
  const endings = words.map((_, at) => words.slice(at).join('/'));
  const folders = foldersAbove(run.file.path);
  return [...endings, ...words.flatMap((word) => word.split(/["'\s]+/))].some((written) =>
    folders.some((folder) => isSource(run, path.posix.normalize(joinPath(folder, written.replace(/^\/+/, ''))))),
  );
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

function isSource({ library }: Run, file: string): boolean {
  return library.files.has(file) && library.roleOf(file) === 'source';
}
