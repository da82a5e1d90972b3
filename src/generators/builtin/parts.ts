import path from 'node:path';
import { type ParsedFile, parseFile } from '../../languages/parse.ts';
import { languageOf } from '../../languages/table.ts';
import { readTextIfPresent } from '../../system/files.ts';
import type { LanguagePart } from './model/subject.ts';

export const LANGUAGES = 'writes JavaScript, TypeScript and Python only';

/** By `Language.id`. */
export const PARTS: Record<string, () => Promise<LanguagePart>> = {
  javascript: async () => (await import('./javascript/index.ts')).javascript,
  python: async () => (await import('./python/index.ts')).python,
};

/** Undefined for a file that is missing, or in a language that has no part. */
export async function readSource(
  root: string,
  name: string,
): Promise<{ file: ParsedFile; part: LanguagePart } | undefined> {
  const part = await PARTS[languageOf(name)?.id ?? '']?.();
  const text = part && readTextIfPresent(path.join(root, name));
  const file = text === undefined ? undefined : await parseFile(name, text);
  return part && file && { file, part };
}
