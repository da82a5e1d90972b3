import { groupBy, memoize } from '../system/collections.ts';
import { compareText } from '../system/paths.ts';
import { createNameMatcher, type NameMatcher } from './pairing/by-name.ts';
import { familyOf, namingOf } from './pairing/names.ts';
import { folderOf } from './paths/segments.ts';
import { indexFiles } from './pairing/repo-files.ts';
import { createImportResolver } from './resolver.ts';
import { isTestSupport, type Role } from './roles.ts';
import { languageNameOf } from './table.ts';

/**
 * Gives a source's tests, sorted: those that match it by name or, if none does, those that import it.
 * `files` are all the tracked files, manifests included. `importsOf` gives an outline's imports, and is asked only about tests.
 */
export function createTestFinder(
  files: readonly { path: string; role: Role }[],
  importsOf: (path: string) => readonly string[],
  readText: (path: string) => string | undefined,
): (source: string) => string[] {
  const paths = files.map((file) => file.path);
  const withRole = (role: Role): string[] => paths.filter((_, index) => files[index]?.role === role);
  const resolve = createImportResolver(paths, readText);
  const importedBy = memoize((test: string) => new Set(importsOf(test).flatMap((name) => resolve(test, name))));
  let tests: string[] | undefined;
  let byName: NameMatcher | undefined;
  let importers: Map<string, { source: string; test: string }[]> | undefined;

  return (source) => {
    tests ??= withRole('test').filter((path) => languageNameOf(path) !== null && !isTestSupport(path));
    byName ??= createNameMatcher({
      sources: withRole('source'),
      tests,
      files: indexFiles(paths, readText),
      importedBy,
    });
    const named = byName.testsOf(source);
    if (named.length > 0) return named.sort(compareText);
    importers ??= groupBy(
      tests.flatMap((test) => [...importedBy(test)].map((source) => ({ source, test }))),
      (link) => link.source,
    );
    const importing = (importers.get(source) ?? []).map((link) => link.test);
    // A Go test needs no import to use its own package, and must not be outvoted by those that do import it.
    const besides = importing.length > 0 && namingOf(source).besideOnly;
    const siblings = besides
      ? tests.filter((test) => folderOf(test) === folderOf(source) && familyOf(test) === familyOf(source))
      : [];
    return [...new Set([...importing, ...siblings])].sort(compareText);
  };
}
