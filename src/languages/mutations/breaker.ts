import { insertion } from './changes.ts';
import type { MutationRules, Patch } from './rules.ts';

export const atEnd = (text: string, code: string): Patch => insertion(text.length, code);

/** The file's text in a state that cannot load or compile. */
export function brokenText({ breaker, atLoad = atEnd }: MutationRules, text: string, path: string): string {
  const { start, replacement } = atLoad(text, breaker, path);
  return text.slice(0, start) + replacement + text.slice(start);
}
