// A planned function stands in the scratch copy as one that only fails, so that its tests can load. It never lands.
import path from 'node:path';
import { languageOf } from '../../languages/table.ts';
import { manifestIn } from '../../runners/javascript/manifest.ts';
import { readBytesIfPresent } from '../../system/files.ts';
import { escapeRegExp } from '../../system/wording.ts';
import { type FileEdit, editOf } from '../proposals/edits.ts';
import type { DrainTask } from '../task.ts';

interface SuiteContext {
  file: string;
  text: string;
  /** The package's folder. */
  folder: string;
}

/** By language. Where a call to a missing function stops the whole package from compiling, there is none. */
const PLACEHOLDERS: Record<string, (name: string, method: string | undefined, context: SuiteContext) => string> = {
  javascript(name, method, { file, text, folder }) {
    const body = "(..._) { throw new Error('not implemented'); }";
    const code = method ? `class ${name} { constructor(..._) {} ${method}${body} }` : `function ${name}${body}`;
    const isModule = /^\s*(export|import) /m.test(text) || /\.(mjs|[mc]?tsx?|jsx)$/.test(file);
    const isCommon = file.endsWith('.cjs') || (!isModule && manifestIn(folder).type !== 'module');
    return isCommon ? `module.exports.${name} = ${code};` : `export ${code}`;
  },
  python(name, method) {
    const define = (what: string, body: string): string => `def ${what}(*args, **kwargs): ${body}`;
    const failing = define(method ?? name, 'raise NotImplementedError');
    return method ? `class ${name}:\n    ${define('__init__', 'pass')}\n    ${failing}` : failing;
  },
};

/** A missing method of a class that exists needs no placeholder: its tests load without one. */
export function isDeclared(symbol: string, text: string): boolean {
  const name = escapeRegExp(symbol.split('.')[0] ?? '');
  return new RegExp(`(\\b(function\\*?|class|def|const|let|var) |exports\\.|^(?=\\w+ =))${name}(?![\\w$])`, 'm').test(
    text,
  );
}

export function canStandIn(file: string): boolean {
  return (languageOf(file)?.id ?? '') in PLACEHOLDERS;
}

export function placeholderFor(
  root: string,
  { target: { file, symbol }, suite, specification }: DrainTask,
): FileEdit[] {
  const before = readBytesIfPresent(path.join(root, file));
  const text = before?.toString() ?? '';
  const write = PLACEHOLDERS[languageOf(file)?.id ?? ''];
  if (specification?.exists !== false || symbol === null || !write || isDeclared(symbol, text)) return [];
  const [name = '', method] = symbol.split('.');
  const code = write(name, method, { file, text, folder: path.join(root, suite.folder) });
  return [editOf(file, before, Buffer.concat([before ?? Buffer.alloc(0), Buffer.from(`\n${code}\n`)]), false)];
}
