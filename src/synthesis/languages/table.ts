import path from 'node:path';
import { type ParsedFile, parseFile } from '../../languages/parse.ts';
import { languageOf } from '../../languages/table.ts';
import { readTextIfPresent } from '../../system/files.ts';
import type { GeneratorLanguage } from '../model/subject.ts';

export const LANGUAGES = 'writes JavaScript, TypeScript and Python only';

/** By `Language.id`. */
export const GENERATOR_LANGUAGES: Record<string, () => Promise<GeneratorLanguage>> = {
  javascript: async () => (await import('./javascript/index.ts')).javascript,
  python: async () => (await import('./python/index.ts')).python,
};

/** Undefined for a file that is missing, or in a language that has no part. */
export async function readSource(
  root: string,
  name: string,
): Promise<{ file: ParsedFile; part: GeneratorLanguage } | undefined> {
  const part = await GENERATOR_LANGUAGES[languageOf(name)?.id ?? '']?.();
  const text = part && readTextIfPresent(path.join(root, name));
  const file = text === undefined ? undefined : await parseFile(name, text);
  return part && file && { file, part };
}
