import path from 'node:path';
import { foldersAbove } from '../paths/segments.ts';
import type { Run } from './run.ts';
import { findIn, type Symbolic } from './values.ts';

const WHERE_THE_TEST_IS = /^(__dirname|__filename|__file__|import\.meta|process\.cwd|env!|CARGO_MANIFEST_DIR)/;
const TEMPORARY = /te?mp/i;
const RESOLVED = /^(require|import\.meta)\.resolve\(\)$/;

/** Whether these values, as the parts of a path or of a command, name production code. */
export function namesSourceFile(run: Run, from: Symbolic[]): boolean {
  if (from.some((value) => findIn(value, isModuleFile))) return true;
  if (from.some((value) => findIn(value, isElsewhere))) return false;
  const words = from.flatMap((value) => stringsIn(value));
  const isCommand = /^(git|grep|rg|cat|sed|awk)( |$)/.test(words[0] ?? '');
  if (isCommand) {
    const operands = words.flatMap((word) => word.split(/["'\s]+/));
    return operands.some(
      (written) => isSource(run, written) || (/^\.*\/?\w/.test(written) && holdsSources(run, written)),
    );
  }
  const written = words.join('/');
  if (!from.some((value) => findIn(value, ({ path }) => RESOLVED.test(path)))) return isSource(run, written);
  return run.codebase.resolve(run.file.path, written).some((file) => run.codebase.roleOf(file) === 'source');
}

function isModuleFile(value: Symbolic): boolean {
  if (/^inspect\.get(source)?file\(\)$/.test(value.path)) return value.parts[0]?.origin === 'production';
  return value.name === '__file__' && value.origin === 'production' && value.file?.endsWith('__init__.py') !== true;
}

/** A folder that the test made or was given, where a file of the same name is output and not source. */
function isElsewhere(value: Symbolic): boolean {
  if (WHERE_THE_TEST_IS.test(value.path)) return false;
  if (value.is === 'root') return value.origin === 'local' || value.origin === 'hidden' || value.name.startsWith('<');
  if (value.is === 'operation') return value.name === '?' && value.parts.length === 0;
  return value.is === 'call' && (value.origin === 'production' || TEMPORARY.test(value.name));
}

function stringsIn(value: Symbolic, depth = 0): string[] {
  if (typeof value.literal === 'string') return /^(utf-?8|rb?|)$/i.test(value.literal) ? [] : [value.literal];
  if (depth > 12) return [];
  if (value.name === '+')
    return [value.parts.map((part) => stringsIn(part, depth + 1).join('/')).join('')].filter(Boolean);
  // One row of a list of paths stands for them all.
  if (value.name === 'each' && value.parts[0]?.is === 'collection')
    return value.parts[0].parts.slice(0, 1).flatMap((row) => stringsIn(row, depth + 1));
  return [...(value.of ? [value.of] : []), ...value.parts].flatMap((part) => stringsIn(part, depth + 1));
}

/** The path is taken from the nearest folder above the test in which it names a file. */
function isSource(run: Run, written: string): boolean {
  const { files, roleOf } = run.codebase;
  const found = placesOf(run, written).find(files.has);
  return found !== undefined && roleOf(found) === 'source';
}

function holdsSources(run: Run, written: string): boolean {
  const { files, roleOf } = run.codebase;
  return placesOf(run, written).some((folder) =>
    files.inFolder(folder.replace(/\/$/, '')).some((file) => roleOf(file) === 'source'),
  );
}

function placesOf({ file }: Run, written: string): string[] {
  return foldersAbove(file.path).map((folder) => path.posix.join(folder || '.', written));
}
