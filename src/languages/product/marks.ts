import type { Outline } from '../outline.ts';
import { languageOf } from '../table.ts';
import type { FileMark, MarkRules } from './rules.ts';

const loaded = new Map<string, MarkRules>();

/** It is cached by content, so only the path's extension affects it. */
export async function markOf(path: string, text: string, outline: Outline): Promise<FileMark | undefined> {
  const language = languageOf(path);
  if (!language?.marks) return undefined;
  const marks = loaded.get(language.id) ?? (await language.marks());
  loaded.set(language.id, marks);
  let code: string | undefined;
  return marks.rules.find(({ signs, when }) => {
    if (!signs[0]?.test(text)) return false;
    const bare = (code ??= text.replace(marks.quoted, '""'));
    return signs.every((sign) => sign.test(bare)) && (when?.(outline, bare, text) ?? true);
  })?.mark;
}
