import type { LanguagePart } from './model/subject.ts';

/** By `Language.id`. */
export const PARTS: Record<string, () => Promise<LanguagePart>> = {
  javascript: async () => (await import('./javascript/index.ts')).javascript,
  python: async () => (await import('./python/index.ts')).python,
};
