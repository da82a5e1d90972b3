// Which files a manifest speaks against, in a form that is cached and that the commit hook can test.
import { isWithin } from '../../system/paths.ts';
import { pathBelow } from '../paths/segments.ts';
import { LANGUAGES, languageOf } from '../table.ts';
import type { ManifestClaim } from './rules.ts';

/** A claim with its globs as one regular expression. */
export interface Doubt extends Omit<ManifestClaim, 'globs'> {
  language: string;
  pattern: string;
}

/** The files that say how the product is started. */
export const LAUNCHERS =
  /(^|\/)(Procfile|Dockerfile[^/]*|[^/]+\.Dockerfile|(docker-)?compose[^/]*\.ya?ml|[^/]+\.service)$/;

export function covers({ folder, language, pattern, about }: Doubt, path: string): boolean {
  return (
    isWithin(folder, path) &&
    languageOf(path)?.id === language &&
    new RegExp(pattern).test(pathBelow(folder, path)) === (about === 'these')
  );
}

/** Whether a change to the file can change what is declared. */
export function declaresProduct(path: string): boolean {
  return LAUNCHERS.test(path) || LANGUAGES.some(({ declarations }) => declarations?.files.test(path));
}
