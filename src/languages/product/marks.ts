import { memoize } from '../../system/collections.ts';
import type { Language } from '../language.ts';
import type { Outline } from '../outline.ts';
import { languageOf } from '../table.ts';
import type { FileMark } from './rules.ts';

const marksOf = memoize((language: Language | undefined) => language?.marks?.());

/** It is cached by content, so only the path's extension affects it. */
export async function markOf(path: string, text: string, outline: Outline): Promise<FileMark | undefined> {
  const marks = await marksOf(languageOf(path));
  let code: string | undefined;
  return marks?.rules.find(({ signs, when }) => {
    if (!signs[0]?.test(text)) return false;
    const bare = (code ??= text.replace(marks.quoted, '""'));
    return signs.every((sign) => sign.test(bare)) && (when?.(outline, bare, text) ?? true);
  })?.mark;
}
