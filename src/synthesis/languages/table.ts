import path from 'node:path';
import { type ParsedFile, parseFile } from '../../languages/parse.ts';
import { languageOf } from '../../languages/table.ts';
import { readTextIfPresent } from '../../system/files.ts';
import type { ProjectView, Span } from '../../generators/generator.ts';
import { isPathName, needsIn } from '../inputs/fixtures.ts';
import { DOUBTS } from '../model/doubts.ts';
import type { Need } from '../model/setting.ts';
import type { GeneratorLanguage, Reading } from './language.ts';

export const LANGUAGES = 'writes JavaScript, TypeScript, Python and Go only';

/** By `Language.id`. */
export const GENERATOR_LANGUAGES: Record<string, () => Promise<GeneratorLanguage>> = {
  javascript: async () => (await import('./javascript/index.ts')).javascript,
  go: async () => (await import('./go/index.ts')).go,
  python: async () => (await import('./python/index.ts')).python,
};

export interface ReadSource extends Reading {
  file: ParsedFile;
  part: GeneratorLanguage;
  needs: Need[];
}

/** Undefined for a file that is missing, or in a language that has no part. It runs nothing. */
export async function readSource(root: string, name: string, view: ProjectView): Promise<ReadSource | undefined> {
  const part = await GENERATOR_LANGUAGES[languageOf(name)?.id ?? '']?.();
  const text = part && readTextIfPresent(path.join(root, name));
  const file = text === undefined ? undefined : await parseFile(name, text);
  if (!part || !file) return undefined;
  const [reading, needs] = [part.read(file, view), needsIn(file.text, part.needs)];
  const needsOf = ({ lines: [first, last] }: Span): Need[] => needs.filter(({ line }) => first <= line && line <= last);
  const hasFixture = (reach: string, target: Span): boolean =>
    reach === 'the file system'
      ? (/\(.*\)/.exec(file.text.split('\n')[target.lines[0] - 1] ?? '')?.[0].match(/\w+/g) ?? []).some(isPathName)
      : needsOf(target).some(({ kind }) => kind === 'stub');
  const sideEffectOf = (target: Span): string | undefined => {
    const reach = reading.sideEffectOf(target);
    return reach && !hasFixture(reach, target) ? reach : undefined;
  };
  const doubtAbout = (target: Span): string | undefined => {
    const doubt = reading.doubtAbout(target);
    return doubt === DOUBTS.unsteady && needsOf(target).length > 0 ? undefined : doubt;
  };
  return { file, part, needs, sideEffectOf, doubtAbout };
}

/** Whether the project has tests in the file's language that the amplifier can start from. */
export const hasTests = ({ file, part }: ReadSource, { snapshot }: ProjectView): boolean =>
  part.amplifier !== undefined &&
  snapshot.files.some(({ role, path: name }) => role === 'test' && languageOf(name) === file.language);

/** What keeps the generator from files that it has no part for, as the rest of a sentence about it. */
export function whyNoPart(...files: string[]): string {
  const areComponents = files.length > 0 && files.every((file) => languageOf(file)?.hasMarkup);
  return areComponents ? 'does not mount Vue or Svelte components' : LANGUAGES;
}
