// Resolving every import is slow. Only those that hold a file's name can lead to it.
import { fileNameOf, folderOf, stemOf } from '../paths/segments.ts';

const FOLDER_MODULE = /^(index|__init__|mod)$/;

/** The word that an import of the file is bound to hold. */
export function importedAs(path: string): string {
  const stem = stemOf(path);
  const name = FOLDER_MODULE.test(stem) ? fileNameOf(folderOf(path)) : stem;
  return name.split('.')[0] ?? '';
}

/** The imports that may lead to a file that is imported by one of these names. */
export function importsNaming(names: ReadonlySet<string>, imports: readonly string[]): string[] {
  if (names.size === 0) return [];
  return imports.filter(
    (specifier) =>
      /^[./]+(:|$|index\b)/.test(specifier) || specifier.split(/[./:]/).some((word) => word !== '' && names.has(word)),
  );
}
