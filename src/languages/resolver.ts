import { memoize } from '../system/collections.ts';
import type { Language, ResolveImport } from './language.ts';
import { indexFiles } from './pairing/repo-files.ts';
import { languageOf } from './table.ts';

/** Resolves the imports of an outline among `paths`. `readText` is asked only for manifests, such as tsconfig.json. */
export function createImportResolver(
  paths: readonly string[],
  readText: (path: string) => string | undefined,
): ResolveImport {
  const files = indexFiles(paths, readText);
  const resolverFor = memoize((language: Language) => language.createResolver(files));
  return (importer, specifier) => {
    const language = languageOf(importer);
    return language ? resolverFor(language)(importer, specifier) : [];
  };
}
