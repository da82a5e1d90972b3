// A planned function stands in the scratch copy as one that only fails, so that its tests can load. It never lands.
import path from 'node:path';
import type { PlaceholderRules } from '../../languages/authoring/rules.ts';
import { languageOf } from '../../languages/table.ts';
import { readBytesIfPresent, readTextIfPresent } from '../../system/files.ts';
import { escapeRegExp } from '../../system/wording.ts';
import { type FileEdit, editOf } from '../proposals/edits.ts';
import type { DrainTask } from '../task.ts';

export async function placeholdersOf(file: string): Promise<PlaceholderRules | undefined> {
  return (await languageOf(file)?.authoring())?.placeholders;
}

/** A missing method of a class that exists needs no placeholder: its tests load without one. */
export function isDeclared(rules: PlaceholderRules | undefined, symbol: string, text: string): boolean {
  const name = escapeRegExp(symbol.split('.')[0] ?? '');
  return rules !== undefined && new RegExp(`(${rules.declaration.source})${name}(?![\\w$])`, 'm').test(text);
}

export async function placeholderFor(
  root: string,
  { target: { file, symbol }, suite, specification }: DrainTask,
): Promise<FileEdit[]> {
  const before = readBytesIfPresent(path.join(root, file));
  const text = before?.toString() ?? '';
  const rules = await placeholdersOf(file);
  if (specification?.exists !== false || symbol === null || !rules || isDeclared(rules, symbol, text)) return [];
  const [name = '', method] = symbol.split('.');
  const read = (other: string): string | undefined => readTextIfPresent(path.join(root, suite.folder, other));
  const code = rules.write(name, method, { file, text, read });
  return [editOf(file, before, Buffer.concat([before ?? Buffer.alloc(0), Buffer.from(`\n${code}\n`)]), false)];
}
